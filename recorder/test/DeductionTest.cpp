// What the plugin works out from its hooks, apart from the engine.
#include "Expect.h"
#include "Writer/ActorIds.h"
#include "Writer/AttributeTrail.h"
#include "Writer/EffectAttempts.h"
#include "Writer/EffectTrail.h"
#include "Writer/KeyMarks.h"
#include "Writer/PlaySessions.h"
#include "Writer/RefusalClues.h"
#include "Writer/StreamHealth.h"

#include <limits>

using namespace GasTrace;

namespace
{
void KeysOpenOnceALap()
{
	FKeyMarks Marks;
	EXPECT(Marks.Open(30000));
	EXPECT(Marks.Open(29999));
	EXPECT(!Marks.Open(30000));
	EXPECT(Marks.Watch(30000));
	EXPECT(!Marks.Watch(30000));
	EXPECT(Marks.Open(5));
	EXPECT(!Marks.Open(30000));
	EXPECT(Marks.Open(15000));
	EXPECT(Marks.Open(30000));
	EXPECT(Marks.Watch(30000));
}

void TheRingReportsOnlyUnwatchedKeys()
{
	FKeyMarks Marks;
	Marks.Open(1);
	Marks.Watch(1);
	Marks.Open(2);
	EXPECT(!Marks.CatchUpFromRing(1));
	EXPECT(Marks.CatchUpFromRing(2));
	EXPECT(!Marks.CatchUpFromRing(2));
	EXPECT(!Marks.CatchUpFromRing(3));
}

void OnlyANewBaseIsPutDownToReplication()
{
	const float NotANumber = std::numeric_limits<float>::quiet_NaN();
	FAttributeTrail Trail;
	EXPECT(Trail.Advance(100.0f, 100.0f, true) == EValueCause::Initial);
	EXPECT(!Trail.Advance(100.0f, 100.0f, false));
	EXPECT(Trail.Advance(100.0f, 90.0f, false) == EValueCause::Local);
	EXPECT(Trail.Advance(100.0f, 100.0f, true) == EValueCause::Unknown);
	EXPECT(Trail.Advance(90.0f, 100.0f, true) == EValueCause::Replicated);
	EXPECT(Trail.Advance(NotANumber, NotANumber, false) == EValueCause::Local);
	EXPECT(!Trail.Advance(NotANumber, NotANumber, false));

	FAttributeTrail PlainFloat;
	PlainFloat.Advance({}, 1.0f, false);
	EXPECT(PlainFloat.Advance({}, 2.0f, true) == EValueCause::Unknown);
}

void AttemptsWithoutAnApplicationAreBlocked()
{
	FEffectAttempts Attempts;
	Attempts.Begin({"first", "", "GE_Burn", {}, "", {}});
	Attempts.Begin({"second", "", "GE_Burn", {}, "", {}});
	Attempts.Begin({"nested", "", "GE_Slow", {}, "chance", {}, true});
	Attempts.Explain("GE_Slow", "immunity");
	Attempts.Succeed("GE_Burn");
	Attempts.Succeed("GE_NeverAttempted");
	const std::vector<FEffectBlocked> Blocked = Attempts.TakeBlocked();
	EXPECT(Blocked.size() == 2);
	EXPECT_TEXT(Blocked.at(0).Actor + '/' + Blocked.at(0).Reason, "first/");
	EXPECT_TEXT(Blocked.at(1).Actor + '/' + Blocked.at(1).Reason, "nested/immunity");
	EXPECT(!Blocked.at(1).bReasonInferred);
	EXPECT(Attempts.TakeBlocked().empty());
}

void ProvisionalIdsNameTheirStream()
{
	EXPECT_TEXT(ProvisionalActorId("server-40-1", 2), "server-40-1/local:2");
	EXPECT_TEXT(SharedActorId("12", "Abilities"), "net:12.Abilities");
}

void AnInhibitionBetweenPollsIsWrittenWhole()
{
	FEffectTrail Trail(1, false, false);
	EXPECT(Trail.Restored().Inhibited == true);
	EXPECT(Trail.Advance(1, false).Inhibited == false);

	EXPECT(Trail.Advance(1, true).Inhibited == true);
	EXPECT(!Trail.Restored().Inhibited.has_value());
	EXPECT(Trail.Advance(1, false).Inhibited == false);
}

void OnlyALaterApplicationAddsAStack()
{
	FEffectTrail Applied(1, false, true);
	EXPECT(!Applied.IsAnotherApplication());
	EXPECT(Applied.IsAnotherApplication());

	FEffectTrail Replicated(1, false, false);
	EXPECT(Replicated.IsAnotherApplication());
	const FEffectChanged Polled = Replicated.Advance(2, false);
	EXPECT(Polled.Stacks == 2 && Polled.Key.Number == 0);
	EXPECT(!Replicated.Advance(2, false).Stacks.has_value());
}

void AReasonIsGivenOnlyIfItIsTheOnlyOne()
{
	FRefusalClues Clues;
	EXPECT_TEXT(Clues.LikeliestReason(), "");
	Clues.bHasChance = true;
	EXPECT_TEXT(Clues.LikeliestReason(), "chance");
	Clues.bWouldOverflow = true;
	EXPECT_TEXT(Clues.LikeliestReason(), "");
	Clues.bHasChance = false;
	EXPECT_TEXT(Clues.LikeliestReason(), "overflow");
	Clues.RemovingTags = "State.Dead";
	EXPECT_TEXT(Clues.LikeliestReason(), "tags that remove it, State.Dead");
	Clues.FailingTags = "State.Rooted";
	EXPECT_TEXT(Clues.LikeliestReason(), "requirement on State.Rooted");
	EXPECT_TEXT((FRefusalClues{{}, {}, false, true, false}).LikeliestReason(), "custom");
}

void EachPlaySessionHasItsFolder()
{
	std::string Ended;
	FPlaySessions Sessions([&Ended](const FPlaySession& Session) { Ended += Session.Folder + (Session.bHasClient && Session.bHasServer ? ";" : " alone;"); });
	auto Client = Sessions.Join(false, "Arena", "10.00");
	auto Server = Sessions.Join(true, "Arena", "10.01");
	EXPECT(Sessions.Join(false, "Arena", "10.05") == Server && Client == Server);

	// The server restarts the map, and its client follows later.
	Server = Sessions.Join(true, "Arena", "10.10");
	EXPECT_TEXT(Ended, "");
	Client = Sessions.Join(false, "Arena", "10.11");
	EXPECT(Client == Server);
	EXPECT_TEXT(Ended, "10.00-Arena;");

	// The client reaches the next map first.
	Client = Sessions.Join(false, "Docks", "10.20");
	Server = Sessions.Join(true, "Docks", "10.21");
	EXPECT_TEXT(Server->Folder, "10.20-Docks");
	Client.reset();
	Server.reset();

	Ended.clear();
	Sessions.SetName("nightly");
	Sessions.Join(false, "Docks", "10.30");
	Sessions.Join(false, "Docks", "10.40");
	EXPECT_TEXT(Ended, "nightly/Docks alone;nightly/Docks-2 alone;");
}

/** The families that are lost when one kind of event is missing from a healthy predicted activation. */
std::string LostWithout(bool bServer, const std::string& Missing, const std::string& Id = SharedActorId("6", "Abilities"))
{
	FStreamHealth Health(bServer);
	for (const char* Kind : {"actor", "attribute", "tag", "ability.activated", "effect.applied",
		bServer ? "ability.accepted" : "key.sent", bServer ? "key.acked" : "key.caught_up", bServer ? "cue.sent" : "cue.played"})
	{
		if (Kind != Missing)
		{
			Health.Count(Kind);
		}
	}
	FEffectApplied Effect;
	Effect.Modifiers.emplace_back();
	Effect.Tags = Effect.Cues = {"T"};
	Health.Note(Effect);
	Health.Note(FActorDeclared{Id, "", "", "player:256", EEffectRouting::Full, ""});
	Health.Note(FKeySent{1, "ServerTryActivateAbility"});
	Health.Note(FAbilityStepped{EAbilityStep::Activated, Id, "GA", {}, {1, false, false, ""}, ""});

	std::string Lost;
	for (const FSilentHook& Hook : Health.FindSilentHooks())
	{
		Lost += Hook.Families.front() + (Hook.Families.size() > 1 ? "+" : "");
	}
	return Lost;
}

void EachSilentHookIsNoticed()
{
	for (const bool bServer : {false, true})
	{
		EXPECT_TEXT(LostWithout(bServer, ""), "");
		EXPECT_TEXT(LostWithout(bServer, "", ProvisionalActorId("s", 1)), "effects+");
		EXPECT_TEXT(LostWithout(bServer, "actor"), "effects+");
		EXPECT_TEXT(LostWithout(bServer, "attribute"), "attributes");
		EXPECT_TEXT(LostWithout(bServer, "tag"), "tags");
		EXPECT_TEXT(LostWithout(bServer, "ability.activated"), "keys");
	}
	EXPECT_TEXT(LostWithout(false, "key.sent"), "keys");
	EXPECT_TEXT(LostWithout(false, "key.caught_up"), "keys");
	EXPECT_TEXT(LostWithout(false, "cue.played"), "cues");
	EXPECT_TEXT(LostWithout(true, "ability.accepted"), "keys+");
	EXPECT_TEXT(LostWithout(true, "key.acked"), "keys");

	FStreamHealth Idle(false);
	Idle.Count("actor");
	EXPECT(Idle.FindSilentHooks().empty());
}
}

int main()
{
	KeysOpenOnceALap();
	TheRingReportsOnlyUnwatchedKeys();
	OnlyANewBaseIsPutDownToReplication();
	AttemptsWithoutAnApplicationAreBlocked();
	ProvisionalIdsNameTheirStream();
	AnInhibitionBetweenPollsIsWrittenWhole();
	OnlyALaterApplicationAddsAStack();
	AReasonIsGivenOnlyIfItIsTheOnlyOne();
	EachPlaySessionHasItsFolder();
	EachSilentHookIsNoticed();
	return Summarize("deductions");
}
