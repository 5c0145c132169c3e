#include "StreamHealth.h"

#include "ActorIds.h"

namespace GasTrace
{
void FStreamHealth::Count(std::string_view Kind)
{
	const auto Found = Counts.find(Kind);
	++(Found != Counts.end() ? Found->second : Counts[std::string(Kind)]);
}

void FStreamHealth::Note(const FActorDeclared& Event)
{
	bPlayerHasActor |= !Event.Owner.empty();
	bPlayerHasSharedId |= !Event.Owner.empty() && IsSharedActorId(Event.Actor);
}

void FStreamHealth::Note(const FKeySent& Event)
{
	bActivationSent |= Event.Rpc.rfind("ServerTryActivateAbility", 0) == 0 || Event.Rpc == "ServerAbilityRPCBatch";
}

void FStreamHealth::Note(const FAbilityStepped& Event)
{
	bActivatedUnderClientKey |= Event.Step == EAbilityStep::Activated && Event.Key.Number.value_or(0) > 0 && !Event.Key.bServerMade;
}

void FStreamHealth::Note(const FEffectApplied& Event)
{
	if (!Event.bInhibited)
	{
		bEffectHadModifiers |= !Event.Modifiers.empty();
		bEffectGrantedTags |= !Event.Tags.empty();
		bEffectHadCues |= !Event.Cues.empty();
	}
}

std::string FStreamHealth::DescribeCounts() const
{
	std::int64_t Total = 0;
	std::string ByKind;
	for (const auto& [Kind, Number] : Counts)
	{
		Total += Number;
		ByKind += (ByKind.empty() ? ": " : ", ") + Kind + ' ' + std::to_string(Number);
	}
	return std::to_string(Total) + (Total == 1 ? " event" : " events") + ByKind;
}

std::vector<FSilentHook> FStreamHealth::FindSilentHooks() const
{
	std::vector<FSilentHook> Silent;
	const auto Suspect = [&Silent](bool bSilent, const char* Symptom, std::vector<std::string> Families)
	{
		if (bSilent)
		{
			Silent.push_back({Symptom, std::move(Families)});
		}
	};
	const std::vector<std::string> OfActors = {"effects", "attributes", "tags", "events", "cues", "montages"};

	Suspect(!Saw("actor"), "No ability system component was found", OfActors);
	Suspect(bPlayerHasActor && !bPlayerHasSharedId,
		"No player's component has a network id, so none can be matched with the other side's", OfActors);
	Suspect(bEffectHadModifiers && !Saw("attribute"), "Effects had modifiers, but no attribute was seen", {"attributes"});
	Suspect(bEffectGrantedTags && !Saw("tag"), "Effects granted tags, but no tag was seen", {"tags"});
	if (bServer)
	{
		Suspect(bActivatedUnderClientKey && !Saw("ability.accepted"),
			"Abilities ran under a client's key, but the RPC hook saw no answer to the client", {"keys", "cues"});
		Suspect(Saw("ability.accepted") && !Saw("ability.activated"), "Activations were accepted, but no ability was seen to start", {"keys"});
		Suspect(Saw("ability.accepted") && !Saw("key.acked"), "Activations were accepted, but no key was seen in the ack ring", {"keys"});
	}
	else
	{
		Suspect(bActivatedUnderClientKey && !Saw("key.sent"), "Abilities were predicted, but the RPC hook saw no key leave", {"keys"});
		Suspect(bActivationSent && !Saw("ability.activated"), "Activations were sent, but no ability was seen to start", {"keys"});
		Suspect(bActivationSent && !Saw("key.caught_up") && !Saw("key.rejected"),
			"Activations were sent, but no key was seen to catch up or to be rejected", {"keys"});
		Suspect(bEffectHadCues && !Saw("cue.played"), "Effects had cues, but no cue was seen to play", {"cues"});
	}
	return Silent;
}
}
