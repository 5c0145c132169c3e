#pragma once

#include "Writer/ActorIds.h"
#include "Writer/AttributeTrail.h"
#include "Writer/CaptureWriter.h"
#include "Writer/EffectAttempts.h"
#include "Writer/KeyMarks.h"
#include "Writer/RefusalClues.h"

#include <cstdio>
#include <map>
#include <memory>

namespace GasTrace
{
/** One machine's view of one hero. Each method writes what the plugin writes when the hook of that name fires. */
class FScriptedWorld
{
public:
	static constexpr const char* Player = "player:256";

	FScriptedWorld(const std::string& Path, bool bInServer)
		: bServer(bInServer)
		, Writer(MakeHeader(bInServer), OpenSink(Path))
	{
	}

	/** From here on the RPC hook reports nothing, as if the engine did not call it. */
	void KillRpcHook() { bRpcHookLives = false; }

	/** Frames count from the server's start, at 60 a second. The client's counter and clock are its own. */
	void BeginFrame(int Frame)
	{
		Writer.SetFrame(Frame + (bServer ? 900 : 4100), (Frame - (bServer ? 0 : 20)) / 60.0);
		bReceiving = !bServer;
	}

	/** Ends the network phase of a frame, or the frame. */
	void Poll(const std::vector<int>& NewInRing = {})
	{
		for (const FEffectBlocked& Blocked : Attempts.TakeBlocked())
		{
			Writer.Write(Blocked);
		}
		for (const int Key : NewInRing)
		{
			if (bServer)
			{
				Writer.Write(FKeyAcked{Hero, Exact(Key)});
			}
			else if (Marks.CatchUpFromRing(Key))
			{
				Writer.Write(FKeyResolved{Key, false});
			}
		}
		bReceiving = false;
	}

	void Spawned()
	{
		Hero = ProvisionalActorId(MakeHeader(bServer).Stream, 1);
		Writer.Write(FActorDeclared{Hero, "", "BP_Hero_C_0", Player, EEffectRouting::Mixed, "BP_Hero_C_0"});
	}

	void Replicated()
	{
		if (!bServer)
		{
			Writer.SetPlayer(Player);
		}
		const std::string Was = std::exchange(Hero, SharedActorId("12", "Abilities"));
		const std::string Name = bServer ? "BP_Hero_C_0" : "BP_Hero_C_3";
		Writer.Write(FActorDeclared{Hero, Was, Name, Player, EEffectRouting::Mixed, Name});
	}

	/** Sets the scoped key. No hook fires for that. */
	void Window(int Key, int Root = 0)
	{
		Scoped = Key;
		ScopedRoot = Root;
	}

	void Sent(const std::string& Rpc)
	{
		if (bRpcHookLives)
		{
			OpenScoped();
			Writer.Write(FKeySent{Scoped, Rpc});
		}
	}

	void SentTargetData(const std::string& Ability)
	{
		Sent("ServerSetReplicatedTargetData");
		if (bRpcHookLives)
		{
			Writer.Write(FTargetDataSeen{Hero, Ability, SpecOf(Ability), Exact(Scoped), {}});
		}
	}

	void Step(EAbilityStep Kind, const std::string& Ability, int Key, const std::string& Reason = "")
	{
		if (Kind == EAbilityStep::Activated)
		{
			WatchScoped();
		}
		Writer.Write(FAbilityStepped{Kind, Hero, Ability, SpecOf(Ability), Exact(Key), Reason});
	}

	void Resolved(int Key, bool bRejected) { Writer.Write(FKeyResolved{Key, bRejected}); }

	void Attempted(const FEffectApplied& Effect, std::vector<std::string> OwnedTags = {}, const FRefusalClues& Clues = {})
	{
		const std::string Reason = Clues.LikeliestReason();
		Attempts.Begin({Hero, Hero, Effect.Effect, Inferred(), Reason, std::move(OwnedTags), !Reason.empty()});
	}

	void Added(FEffectApplied Effect, EEffectOrigin Origin, int Handle, int Key)
	{
		if (Origin == EEffectOrigin::Predicted)
		{
			WatchScoped();
		}
		Effect.Actor = Hero;
		Effect.Origin = Origin;
		Effect.Handle = Handle;
		Effect.Key = Exact(Key);
		Writer.Write(Effect);
		Attempts.Succeed(Effect.Effect);
	}

	/** A server's instant effect is announced after its result, which is then repeated. */
	void Executed(FEffectApplied Effect, float Result)
	{
		const std::string Name = Effect.Modifiers.at(0).Attribute;
		Attribute(Name, Result, Result);
		Effect.Actor = Hero;
		Effect.Key = Inferred();
		Writer.Write(Effect);
		Attempts.Succeed(Effect.Effect);
		Writer.Write(FAttributeSeen{Hero, Name, Result, Result, EValueCause::Local, Inferred()});
	}

	void Removed(int Handle) { Writer.Write(FEffectRemoved{Hero, Handle}); }
	void Tag(const std::string& Name, int Count) { Writer.Write(FTagCounted{Hero, Name, Count}); }

	void Attribute(const std::string& Name, float Base, float Current)
	{
		if (const std::optional<EValueCause> Cause = Trails[Name].Advance(Base, Current, bReceiving))
		{
			Writer.Write(FAttributeSeen{Hero, Name, Base, Current, *Cause, Scoped != 0 ? Inferred() : FKeyField()});
		}
	}

	void SentCue(const std::string& Cue) { Writer.Write(FCueSent{Hero, Cue, ECueMoment::Executed, Exact(Scoped), false}); }

	void PlayedCue(const std::string& Cue)
	{
		OpenScoped();
		Writer.Write(FCuePlayed{Hero, Cue, ECueMoment::Executed, {{"rawMagnitude", 0.0f}, {"normalizedMagnitude", 1.0f}},
			Scoped != 0 ? ECueOrigin::Predicted : ECueOrigin::Replicated, Scoped != 0 ? Inferred() : FKeyField()});
	}

	/** A montage that is played on the mesh has no key. A poll finds it, so it follows everything else of its phase. */
	void PolledMontage(const std::string& Montage, bool bStarted) { Writer.Write(FMontageStepped{Hero, Montage, bStarted, {}}); }

	void Warned(const std::string& Text) { Writer.Write(FWarningLogged{Text}); }

	/** False if the file is incomplete. */
	bool Close()
	{
		Writer.Close();
		return !Writer.HasSinkFailed() && Writer.GetDroppedCount() == 0;
	}

private:
	static FCaptureHeader MakeHeader(bool bForServer)
	{
		FCaptureHeader Header;
		Header.Stream = bForServer ? "server-40-1" : "client-41-1";
		Header.bServer = bForServer;
		Header.EngineVersion = "5.5.4";
		Header.Map = "Arena";
		Header.Records = {"keys", "effects", "attributes", "tags", "events", "montages", "warnings", "cues"};
		Header.ConsoleVariables = {{"AbilitySystem.PredictionKey.DepChainBehavior", 1}, {"PredictTargetGameplayEffects", 1}};
		return Header;
	}

	static FLineSink OpenSink(const std::string& Path)
	{
		const std::shared_ptr<std::FILE> File(std::fopen(Path.c_str(), "wb"), [](std::FILE* Opened) { if (Opened) { std::fclose(Opened); } });
		return [File](std::string_view Lines)
		{
			return File && std::fwrite(Lines.data(), 1, Lines.size(), File.get()) == Lines.size() && std::fflush(File.get()) == 0;
		};
	}

	/** Both sides meet the abilities in the same order, so they agree on the handles. */
	int SpecOf(const std::string& Ability) { return Specs.emplace(Ability, static_cast<int>(Specs.size()) + 1).first->second; }

	FKeyField Exact(int Key) const { return {Key, false, false, bServer && Key != 0 ? Player : ""}; }

	FKeyField Inferred()
	{
		OpenScoped();
		FKeyField Key = Exact(Scoped);
		Key.bInferred = true;
		return Key;
	}

	void OpenScoped()
	{
		if (!bServer && Scoped != 0 && Marks.Open(Scoped))
		{
			Writer.Write(FKeyOpened{Hero, Scoped, ScopedRoot});
		}
	}

	void WatchScoped()
	{
		OpenScoped();
		Marks.Watch(Scoped);
	}

	const bool bServer;
	FCaptureWriter Writer;
	std::string Hero;
	int Scoped = 0;
	int ScopedRoot = 0;
	bool bReceiving = false;
	bool bRpcHookLives = true;
	FKeyMarks Marks;
	FEffectAttempts Attempts;
	std::map<std::string, FAttributeTrail> Trails;
	std::map<std::string, int> Specs;
};
}
