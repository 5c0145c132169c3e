#include "CaptureWriter.h"

namespace GasTrace
{
namespace
{
template <typename EnumType, std::size_t Count>
const char* SpellingOf(EnumType Value, const char* const (&Spellings)[Count])
{
	const std::size_t Index = static_cast<std::size_t>(Value);
	return Index < Count ? Spellings[Index] : "unknown";
}

const char* const RoutingSpellings[] = {"full", "mixed", "minimal"};
const char* const StepSpellings[] = {
	"ability.activated", "ability.accepted", "ability.rejected", "ability.committed", "ability.ended", "ability.ended"};
const char* const OpSpellings[] = {
	"AddBase", "MultiplyAdditive", "DivideAdditive", "Override", "MultiplyCompound", "AddFinal"};
const char* const OriginSpellings[] = {"predicted", "replicated", "authority"};
const char* const PolicySpellings[] = {"instant", "duration", "infinite"};
const char* const CauseSpellings[] = {"", "initial", "local", "replicated"};
const char* const CueOriginSpellings[] = {"", "predicted", "replicated"};
const char* const MomentSpellings[] = {"OnActive", "WhileActive", "Executed", "Removed"};

void PutIfAny(FJsonText& Line, std::string_view Name, std::string_view Value)
{
	if (!Value.empty())
	{
		Line.String(Name, Value);
	}
}

void PutIfAny(FJsonText& Line, std::string_view Name, const std::vector<std::string>& Values)
{
	if (!Values.empty())
	{
		Line.Strings(Name, Values);
	}
}

void PutIfAny(FJsonText& Line, std::string_view Name, const std::optional<int>& Value)
{
	if (Value)
	{
		Line.Integer(Name, *Value);
	}
}

void PutIfAny(FJsonText& Line, std::string_view Name, const std::optional<float>& Value)
{
	if (Value)
	{
		Line.Float(Name, *Value);
	}
}

void PutOrNull(FJsonText& Line, std::string_view Name, std::string_view Value)
{
	if (Value.empty())
	{
		Line.Null(Name);
	}
	else
	{
		Line.String(Name, Value);
	}
}

/** Also writes the line's `inferred`. OtherInferred names one more deduced field, if there is one. */
void PutKey(FJsonText& Line, const FKeyField& Key, const char* OtherInferred = nullptr)
{
	std::vector<std::string> Inferred;
	if (OtherInferred)
	{
		Inferred.emplace_back(OtherInferred);
	}
	if (Key.Number)
	{
		Line.Integer("key", *Key.Number);
		if (Key.bServerMade)
		{
			Line.Boolean("serverKey", true);
		}
		PutIfAny(Line, "client", Key.Client);
		if (Key.bInferred)
		{
			Inferred.emplace_back("key");
		}
	}
	PutIfAny(Line, "inferred", Inferred);
}

void PutActorAndSource(FJsonText& Line, const std::string& Actor, const std::string& Source)
{
	Line.String("actor", Actor);
	if (Source != Actor)
	{
		PutIfAny(Line, "source", Source);
	}
}

void PutModifiers(FJsonText& Line, const std::vector<FModifierField>& Modifiers)
{
	std::vector<FJsonText> Entries;
	for (const FModifierField& Modifier : Modifiers)
	{
		FJsonText& Entry = Entries.emplace_back();
		Entry.String("attribute", Modifier.Attribute).String("op", SpellingOf(Modifier.Op, OpSpellings));
		Entry.Float("magnitude", Modifier.Magnitude);
		if (Modifier.Channel != 0)
		{
			Entry.Integer("channel", Modifier.Channel);
		}
		if (!Modifier.bQualifies)
		{
			Entry.Boolean("qualifies", false);
		}
	}
	Line.Objects("mods", Entries);
}
}

void FCaptureWriter::Write(const FActorDeclared& Event)
{
	Health.Note(Event);
	FJsonText Line = Begin("actor");
	Line.String("actor", Event.Actor);
	PutIfAny(Line, "was", Event.Was);
	PutIfAny(Line, "name", Event.Name);
	PutOrNull(Line, "owner", Event.Owner);
	Line.String("mode", SpellingOf(Event.Mode, RoutingSpellings));
	PutOrNull(Line, "avatar", Event.Avatar);
	Push(Line, EPriority::Identity);
}

void FCaptureWriter::Write(const FActorGone& Event)
{
	Push(Begin("actor.gone").String("actor", Event.Actor), EPriority::Identity);
}

void FCaptureWriter::Write(const FKeyOpened& Event)
{
	FJsonText Line = Begin("key.opened");
	Line.String("actor", Event.Actor).Integer("key", Event.Key);
	if (Event.Root != 0)
	{
		Line.Integer("root", Event.Root);
	}
	Push(Line);
}

void FCaptureWriter::Write(const FKeySent& Event)
{
	Health.Note(Event);
	FJsonText Line = Begin("key.sent");
	Line.Integer("key", Event.Key);
	PutIfAny(Line, "rpc", Event.Rpc);
	Push(Line);
}

void FCaptureWriter::Write(const FKeyAcked& Event)
{
	FJsonText Line = Begin("key.acked");
	Line.String("actor", Event.Actor);
	PutKey(Line, Event.Key);
	Push(Line);
}

void FCaptureWriter::Write(const FKeyResolved& Event)
{
	Push(Begin(Event.bRejected ? "key.rejected" : "key.caught_up").Integer("key", Event.Key));
}

void FCaptureWriter::Write(const FAbilityStepped& Event)
{
	Health.Note(Event);
	FJsonText Line = Begin(SpellingOf(Event.Step, StepSpellings));
	Line.String("actor", Event.Actor).String("ability", Event.Ability);
	PutIfAny(Line, "spec", Event.Spec);
	PutKey(Line, Event.Key);
	PutIfAny(Line, "reason", Event.Reason);
	if (Event.Step == EAbilityStep::Ended || Event.Step == EAbilityStep::Cancelled)
	{
		Line.Boolean("cancelled", Event.Step == EAbilityStep::Cancelled);
	}
	Push(Line);
}

void FCaptureWriter::Write(const FTargetDataSeen& Event)
{
	FJsonText Line = Begin("target_data");
	Line.String("actor", Event.Actor);
	PutIfAny(Line, "ability", Event.Ability);
	PutIfAny(Line, "spec", Event.Spec);
	PutKey(Line, Event.Key);
	Push(Line.Strings("targets", Event.Targets));
}

void FCaptureWriter::Write(const FEffectApplied& Event)
{
	Health.Note(Event);
	FJsonText Line = Begin("effect.applied");
	PutActorAndSource(Line, Event.Actor, Event.Source);
	Line.String("effect", Event.Effect).String("origin", SpellingOf(Event.Origin, OriginSpellings));
	Line.String("policy", SpellingOf(Event.Policy, PolicySpellings));
	PutIfAny(Line, "handle", Event.Handle);
	PutKey(Line, Event.Key);
	if (!Event.Modifiers.empty())
	{
		PutModifiers(Line, Event.Modifiers);
	}
	if (Event.Stacks != 1)
	{
		Line.Integer("stacks", Event.Stacks);
	}
	if (!Event.bScalesWithStacks)
	{
		Line.Boolean("scalesWithStacks", false);
	}
	PutIfAny(Line, "duration", Event.Duration);
	PutIfAny(Line, "period", Event.Period);
	if (Event.bHasExecutions)
	{
		Line.Boolean("executions", true);
	}
	PutIfAny(Line, "tags", Event.Tags);
	PutIfAny(Line, "cues", Event.Cues);
	if (Event.bInhibited)
	{
		Line.Boolean("inhibited", true);
	}
	Push(Line);
}

void FCaptureWriter::Write(const FEffectChanged& Event)
{
	FJsonText Line = Begin("effect.changed");
	PutActorAndSource(Line, Event.Actor, Event.Source);
	Line.Integer("handle", Event.Handle);
	PutIfAny(Line, "stacks", Event.Stacks);
	PutKey(Line, Event.Key);
	if (Event.Inhibited.has_value())
	{
		Line.Boolean("inhibited", *Event.Inhibited);
	}
	if (Event.Modifiers)
	{
		PutModifiers(Line, *Event.Modifiers);
	}
	Push(Line);
}

void FCaptureWriter::Write(const FEffectRemoved& Event)
{
	Push(Begin("effect.removed").String("actor", Event.Actor).Integer("handle", Event.Handle));
}

void FCaptureWriter::Write(const FEffectBlocked& Event)
{
	FJsonText Line = Begin("effect.blocked");
	PutActorAndSource(Line, Event.Actor, Event.Source);
	Line.String("effect", Event.Effect);
	PutKey(Line, Event.Key, Event.bReasonInferred ? "reason" : nullptr);
	PutIfAny(Line, "reason", Event.Reason);
	Push(Line.Strings("ownedTags", Event.OwnedTags));
}

void FCaptureWriter::Write(const FAttributeSeen& Event)
{
	FJsonText Line = Begin("attribute");
	Line.String("actor", Event.Actor).String("attribute", Event.Attribute);
	PutIfAny(Line, "base", Event.Base);
	Line.Float("current", Event.Current);
	PutIfAny(Line, "cause", SpellingOf(Event.Cause, CauseSpellings));
	if (!Event.bReplicates)
	{
		Line.Boolean("replicates", false);
	}
	PutKey(Line, Event.Key, Event.Cause == EValueCause::Replicated ? "cause" : nullptr);
	Push(Line);
}

void FCaptureWriter::Write(const FCueSent& Event)
{
	FJsonText Line = Begin("cue.sent");
	Line.String("actor", Event.Actor).String("cue", Event.Cue).String("event", SpellingOf(Event.Moment, MomentSpellings));
	PutKey(Line, Event.Key);
	if (Event.bViaList)
	{
		Line.String("via", "list");
	}
	Push(Line);
}

void FCaptureWriter::Write(const FCuePlayed& Event)
{
	FJsonText Line = Begin("cue.played");
	Line.String("actor", Event.Actor).String("cue", Event.Cue).String("event", SpellingOf(Event.Moment, MomentSpellings));
	PutIfAny(Line, "origin", SpellingOf(Event.Origin, CueOriginSpellings));
	PutKey(Line, Event.Key, Event.Origin != ECueOrigin::Unknown ? "origin" : nullptr);
	if (!Event.Parameters.empty())
	{
		FJsonText Parameters;
		for (const std::pair<std::string, float>& Parameter : Event.Parameters)
		{
			Parameters.Float(Parameter.first, Parameter.second);
		}
		Line.Object("params", Parameters);
	}
	Push(Line);
}

void FCaptureWriter::Write(const FTagCounted& Event)
{
	Push(Begin("tag").String("actor", Event.Actor).String("tag", Event.Tag).Integer("count", Event.Count));
}

void FCaptureWriter::Write(const FEventFired& Event)
{
	FJsonText Line = Begin("event.fired");
	Line.String("actor", Event.Actor).String("tag", Event.Tag);
	PutKey(Line, Event.Key);
	Push(Line);
}

void FCaptureWriter::Write(const FMontageStepped& Event)
{
	FJsonText Line = Begin(Event.bStarted ? "montage.started" : "montage.stopped");
	Line.String("actor", Event.Actor).String("montage", Event.Montage);
	PutKey(Line, Event.Key);
	Push(Line);
}

void FCaptureWriter::Write(const FWarningLogged& Event)
{
	Push(Begin("engine.warning").String("text", Event.Text));
}
}
