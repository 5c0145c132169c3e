// Generates a match through the writer, in the order in which a 5.5 engine's source calls the plugin's hooks.
// The faulty match is the healthy one with one bug in each ability. In the unhooked one, the client's RPC hook is dead.
#include "ScriptedWorld.h"

using namespace GasTrace;

namespace
{
/** Frames each way. */
constexpr int Lag = 4;

struct FMatch
{
	FScriptedWorld& Client;
	FScriptedWorld& Server;
	bool bFaulty;
};

FEffectApplied Cost(const std::string& Name, const std::string& Attribute, float Amount)
{
	FEffectApplied Effect;
	Effect.Effect = Name;
	Effect.Modifiers = {{Attribute, EModifierOp::AddBase, -Amount, 0, true}};
	return Effect;
}

FEffectApplied Status(const std::string& Name, const std::string& Tag)
{
	FEffectApplied Effect;
	Effect.Effect = Name;
	Effect.Policy = EEffectPolicy::Duration;
	Effect.Duration = 1.0f;
	Effect.Tags = {Tag};
	return Effect;
}

void Press(FScriptedWorld& Client, int Frame)
{
	Client.BeginFrame(Frame);
	Client.Poll();
}

/** The RPC leaves before the ability starts. */
void Predict(FScriptedWorld& Client, const std::string& Ability, int Key, int Root = 0)
{
	Client.Window(Key, Root);
	Client.Sent("ServerTryActivateAbility");
	Client.Step(EAbilityStep::Activated, Ability, Key);
}

void Accept(FScriptedWorld& Server, const std::string& Ability, int Key)
{
	Server.Window(Key);
	Server.Step(EAbilityStep::Accepted, Ability, Key);
	Server.Step(EAbilityStep::Activated, Ability, Key);
}

/** A lasting effect's tag comes before the effect, both when it is added and when it is removed. */
void Grant(FScriptedWorld& World, const FEffectApplied& Effect, EEffectOrigin Origin, int Handle, int Key)
{
	World.Attempted(Effect);
	World.Tag(Effect.Tags.at(0), 1);
	World.Added(Effect, Origin, Handle, Key);
}

void Revoke(FScriptedWorld& World, const FEffectApplied& Effect, int Handle)
{
	World.Tag(Effect.Tags.at(0), 0);
	World.Removed(Handle);
}

void Join(const FMatch& Match)
{
	Match.Server.BeginFrame(25);
	Match.Server.Spawned();
	Match.Client.BeginFrame(26 + Lag);
	Match.Client.Replicated();
	for (const char* Name : {"Health", "Stamina"})
	{
		Match.Server.Attribute(Name, 100.0f, 100.0f);
		Match.Client.Attribute(Name, 100.0f, 100.0f);
	}
	Match.Server.BeginFrame(26);
	Match.Server.Replicated();
}

/** A cost, a cooldown, target data under a child key, and a cue. The bug: the server sends the cue outside the window. */
void Dash(const FMatch& Match, int Frame)
{
	auto& [Client, Server, bFaulty] = Match;
	const FEffectApplied Cooldown = Status("GE_Cooldown_Dash_C", "Cooldown");
	const FEffectApplied Stamina = Cost("GE_Cost_Dash_C", "Stamina", 20.0f);

	Press(Client, Frame);
	Predict(Client, "GA_Dash_C", 1);
	Grant(Client, Cooldown, EEffectOrigin::Predicted, 1, 1);
	Client.Attempted(Stamina, Cooldown.Tags);
	Client.Added(Stamina, EEffectOrigin::Predicted, 2, 1);
	Client.Attribute("Stamina", 100.0f, 80.0f);
	Client.Step(EAbilityStep::Committed, "GA_Dash_C", 1);
	Client.PlayedCue("GameplayCue.Dash");
	Client.Window(2, 1);
	Client.SentTargetData("GA_Dash_C");
	Client.Window(0);
	Client.Poll();

	Server.BeginFrame(Frame + Lag);
	Accept(Server, "GA_Dash_C", 1);
	Grant(Server, Cooldown, EEffectOrigin::Authority, 1, 1);
	Server.Attempted(Stamina, Cooldown.Tags);
	Server.Executed(Stamina, 80.0f);
	Server.Step(EAbilityStep::Committed, "GA_Dash_C", 1);
	if (!bFaulty)
	{
		Server.SentCue("GameplayCue.Dash");
	}
	Server.Window(0);
	Server.Poll({1, 2});

	// The tag's count is 2 only between polls. The flush evaluates the old base before the notify brings the new one.
	Client.BeginFrame(Frame + 2 * Lag);
	Client.Added(Cooldown, EEffectOrigin::Replicated, 3, 1);
	Client.Resolved(1, false);
	Client.Removed(1);
	Client.Removed(2);
	Client.Attribute("Stamina", 80.0f, 100.0f);
	Client.Attribute("Stamina", 80.0f, 80.0f);
	Client.Poll({1, 2});

	if (bFaulty)
	{
		Server.BeginFrame(Frame + Lag + 6);
		Server.SentCue("GameplayCue.Dash");
		Client.BeginFrame(Frame + 2 * Lag + 6);
		Client.PlayedCue("GameplayCue.Dash");
	}

	Press(Client, Frame + 30);
	Client.Step(EAbilityStep::Ended, "GA_Dash_C", 1);
	Server.BeginFrame(Frame + Lag + 30);
	Server.Step(EAbilityStep::Ended, "GA_Dash_C", 1);
	Server.BeginFrame(Frame + Lag + 60);
	Revoke(Server, Cooldown, 1);
	Client.BeginFrame(Frame + 2 * Lag + 60);
	Revoke(Client, Cooldown, 3);
}

/** Rejected. The bug: the client pays by writing the base, which nothing rolls back. */
void BloodPact(const FMatch& Match, int Frame)
{
	auto& [Client, Server, bFaulty] = Match;
	const FEffectApplied Price = Cost("GE_BloodPact_C", "Health", 15.0f);

	Press(Client, Frame);
	Predict(Client, "GA_BloodPact_C", 3);
	if (!bFaulty)
	{
		Client.Attempted(Price);
		Client.Added(Price, EEffectOrigin::Predicted, 4, 3);
	}
	Client.Attribute("Health", bFaulty ? 85.0f : 100.0f, 85.0f);
	Client.Window(0);
	Client.Poll();

	Server.BeginFrame(Frame + Lag);
	Server.Step(EAbilityStep::Rejected, "GA_BloodPact_C", 3, "Status.Stunned");
	Server.Poll({3});

	Client.BeginFrame(Frame + 2 * Lag);
	Client.Resolved(3, true);
	if (!bFaulty)
	{
		Client.Attribute("Health", 100.0f, 100.0f);
		Client.Removed(4);
	}
	Client.Step(EAbilityStep::Ended, "GA_BloodPact_C", 3);
	Client.Resolved(3, false);
	Client.Poll({3});
}

/** One ability starts another and is rejected. The bug: the server accepts the child. */
void Combo(const FMatch& Match, int Frame)
{
	auto& [Client, Server, bFaulty] = Match;

	Press(Client, Frame);
	Predict(Client, "GA_Opener_C", 4);
	Predict(Client, "GA_Finisher_C", 5, 4);
	Client.Window(0);
	Client.Poll();

	Server.BeginFrame(Frame + Lag);
	Server.Step(EAbilityStep::Rejected, "GA_Opener_C", 4, "Status.Stunned");
	if (bFaulty)
	{
		Accept(Server, "GA_Finisher_C", 5);
		Server.Window(0);
	}
	else
	{
		Server.Step(EAbilityStep::Rejected, "GA_Finisher_C", 5, "Combo.NotOpen");
	}
	Server.Poll({4, 5});

	// The cascade deletes the child's delegates, so its ack is not heard.
	Client.BeginFrame(Frame + 2 * Lag);
	Client.Resolved(4, true);
	Client.Resolved(5, true);
	Client.Step(EAbilityStep::Ended, "GA_Opener_C", 4);
	if (!bFaulty)
	{
		Client.Step(EAbilityStep::Ended, "GA_Finisher_C", 5);
	}
	Client.Resolved(4, false);
	Client.Poll({4, 5});

	if (bFaulty)
	{
		Press(Client, Frame + 40);
		Client.Step(EAbilityStep::Ended, "GA_Finisher_C", 5);
		Server.BeginFrame(Frame + Lag + 40);
		Server.Step(EAbilityStep::Ended, "GA_Finisher_C", 5);
	}
}

/** A tag that only the server has blocks the effect there. Without the bug, the client has the tag too. */
void Haste(const FMatch& Match, int Frame)
{
	auto& [Client, Server, bFaulty] = Match;
	const FEffectApplied Buff = Status("GE_Haste_C", "Hasted");
	FRefusalClues Rooted;
	Rooted.FailingTags = "Rooted";

	Server.BeginFrame(Frame - 120);
	Server.Tag("Rooted", 1);
	if (!bFaulty)
	{
		Client.BeginFrame(Frame - 120 + Lag);
		Client.Tag("Rooted", 1);
	}

	Press(Client, Frame);
	Predict(Client, "GA_Haste_C", 6);
	if (bFaulty)
	{
		Grant(Client, Buff, EEffectOrigin::Predicted, 5, 6);
	}
	else
	{
		Client.Attempted(Buff, {"Rooted"}, Rooted);
	}
	Client.Step(EAbilityStep::Ended, "GA_Haste_C", 6);
	Client.Window(0);
	Client.Poll();

	Server.BeginFrame(Frame + Lag);
	Accept(Server, "GA_Haste_C", 6);
	Server.Attempted(Buff, {"Rooted"}, Rooted);
	Server.Step(EAbilityStep::Ended, "GA_Haste_C", 6);
	Server.Window(0);
	Server.Poll({6});

	Client.BeginFrame(Frame + 2 * Lag);
	Client.Resolved(6, false);
	if (bFaulty)
	{
		Revoke(Client, Buff, 5);
	}
	Client.Poll({6});
}

/** Rejected, with a montage. The bugs: nothing stops the montage, and the client tries to remove an effect. */
void Taunt(const FMatch& Match, int Frame)
{
	auto& [Client, Server, bFaulty] = Match;

	Press(Client, Frame);
	Predict(Client, "GA_Taunt_C", 7);
	Client.Window(0);
	Client.PolledMontage("AM_Taunt", true);
	Client.Poll();

	Server.BeginFrame(Frame + Lag);
	Server.Step(EAbilityStep::Rejected, "GA_Taunt_C", 7, "Status.Stunned");
	Server.Poll({7});

	Client.BeginFrame(Frame + 2 * Lag);
	Client.Resolved(7, true);
	Client.Step(EAbilityStep::Ended, "GA_Taunt_C", 7);
	Client.Resolved(7, false);
	if (bFaulty)
	{
		Client.Warned("RemoveActiveGameplayEffect called without Authority when attempting to remove GE_Taunt."
			" Fix-up code, or temporarily patch using AbilitySystem.Fix.AllowPredictiveGEFlags");
		Press(Client, Frame + 240);
	}
	Client.PolledMontage("AM_Taunt", false);
	Client.Poll({7});
}
}

int main(int Count, char** Arguments)
{
	const std::string Kind = Count == 3 ? Arguments[1] : "";
	if (Kind != "healthy" && Kind != "faulty" && Kind != "unhooked")
	{
		std::fputs("usage: record-match healthy|faulty|unhooked FOLDER\n", stderr);
		return 2;
	}
	const std::string Folder = Arguments[2];
	FScriptedWorld Client(Folder + "/client.jsonl", false);
	FScriptedWorld Server(Folder + "/server.jsonl", true);
	const FMatch Match{Client, Server, Kind == "faulty"};

	if (Kind == "unhooked")
	{
		Client.KillRpcHook();
	}
	Join(Match);
	Dash(Match, 300);
	BloodPact(Match, 600);
	Combo(Match, 900);
	Haste(Match, 1200);
	Taunt(Match, 1500);
	Client.BeginFrame(2100);
	Server.BeginFrame(2100);
	if (!Client.Close() || !Server.Close())
	{
		std::fprintf(stderr, "could not write the match into %s\n", Folder.c_str());
		return 1;
	}
	return 0;
}
