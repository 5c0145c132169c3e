#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

// The part of the capture format that the engine's public hooks can fill. Text is UTF-8.
// An empty string or an empty optional is left out of the line, unless a comment says otherwise.
namespace GasTrace
{
struct FCaptureHeader
{
	std::string Stream;
	bool bServer = false;
	bool bListen = false;
	std::string Player;
	std::string EngineVersion;
	std::string Map;
	std::string StartUtc;
	std::vector<std::string> Records;
	std::vector<std::pair<std::string, int>> ConsoleVariables;
};

struct FKeyField
{
	/** 0 is no key; empty is unknown. */
	std::optional<int> Number;
	bool bServerMade = false;
	/** Taken from the open prediction window, because the hook carries no key. */
	bool bInferred = false;
	/** On a server, the player who made the key. */
	std::string Client;
};

enum class EEffectRouting { Full, Mixed, Minimal };

struct FActorDeclared
{
	std::string Actor;
	std::string Was;
	std::string Name;
	/** Empty is written as null: no player owns it, or none does any longer. */
	std::string Owner;
	EEffectRouting Mode = EEffectRouting::Full;
	/** Empty is written as null: there is no avatar. */
	std::string Avatar;
};

struct FActorGone
{
	std::string Actor;
};

struct FKeyOpened
{
	std::string Actor;
	int Key = 0;
	/** 0 for a key that is itself a root. */
	int Root = 0;
};

struct FKeySent
{
	int Key = 0;
	std::string Rpc;
};

struct FKeyAcked
{
	std::string Actor;
	FKeyField Key;
};

struct FKeyResolved
{
	int Key = 0;
	bool bRejected = false;
};

enum class EAbilityStep { Activated, Accepted, Rejected, Committed, Ended, Cancelled };

struct FAbilityStepped
{
	EAbilityStep Step = EAbilityStep::Activated;
	std::string Actor;
	std::string Ability;
	std::optional<int> Spec;
	FKeyField Key;
	std::string Reason;
};

struct FTargetDataSeen
{
	std::string Actor;
	std::string Ability;
	std::optional<int> Spec;
	FKeyField Key;
	std::vector<std::string> Targets;
};

/** In the engine's order, which 5.5 extended but did not change. */
enum class EModifierOp { AddBase, MultiplyAdditive, DivideAdditive, Override, MultiplyCompound, AddFinal };

struct FModifierField
{
	std::string Attribute;
	EModifierOp Op = EModifierOp::AddBase;
	/** For one stack. */
	float Magnitude = 0.0f;
	int Channel = 0;
	bool bQualifies = true;
};

enum class EEffectOrigin { Predicted, Replicated, Authority };
enum class EEffectPolicy { Instant, Duration, Infinite };

struct FEffectApplied
{
	std::string Actor;
	std::string Source;
	std::string Effect;
	EEffectOrigin Origin = EEffectOrigin::Authority;
	EEffectPolicy Policy = EEffectPolicy::Instant;
	/** Empty for an effect that was executed on the base value. */
	std::optional<int> Handle;
	FKeyField Key;
	std::vector<FModifierField> Modifiers;
	int Stacks = 1;
	bool bScalesWithStacks = true;
	std::optional<float> Duration;
	std::optional<float> Period;
	bool bHasExecutions = false;
	std::vector<std::string> Tags;
	std::vector<std::string> Cues;
	bool bInhibited = false;
};

struct FEffectChanged
{
	std::string Actor;
	int Handle = 0;
	std::optional<int> Stacks;
	std::optional<bool> Inhibited;
	std::optional<std::vector<FModifierField>> Modifiers;
	/** With Stacks: the key of the application that added to them, or 0 if none did. */
	FKeyField Key;
	std::string Source;
};

struct FEffectRemoved
{
	std::string Actor;
	int Handle = 0;
};

struct FEffectBlocked
{
	std::string Actor;
	std::string Source;
	std::string Effect;
	FKeyField Key;
	std::string Reason;
	/** Written even when empty: owning no tags is evidence too. */
	std::vector<std::string> OwnedTags;
	bool bReasonInferred = false;
};

/** The engine does not report a cause, so Replicated is written as inferred. */
enum class EValueCause { Unknown, Initial, Local, Replicated };

struct FAttributeSeen
{
	std::string Actor;
	std::string Attribute;
	/** Empty for a plain float attribute. */
	std::optional<float> Base;
	float Current = 0.0f;
	EValueCause Cause = EValueCause::Unknown;
	FKeyField Key;
	/** Whether the property is marked for replication. */
	bool bReplicates = true;
};

enum class ECueMoment { OnActive, WhileActive, Executed, Removed };

struct FCueSent
{
	std::string Actor;
	std::string Cue;
	ECueMoment Moment = ECueMoment::Executed;
	FKeyField Key;
	bool bViaList = false;
};

/** The engine does not report it, so it is written as inferred. */
enum class ECueOrigin { Unknown, Predicted, Replicated };

struct FCuePlayed
{
	std::string Actor;
	std::string Cue;
	ECueMoment Moment = ECueMoment::Executed;
	std::vector<std::pair<std::string, float>> Parameters;
	ECueOrigin Origin = ECueOrigin::Unknown;
	FKeyField Key;
};

struct FTagCounted
{
	std::string Actor;
	std::string Tag;
	int Count = 0;
};

struct FEventFired
{
	std::string Actor;
	std::string Tag;
	FKeyField Key;
};

struct FMontageStepped
{
	std::string Actor;
	std::string Montage;
	bool bStarted = true;
	/** That of the activation which plays it, if it was played through the ability system. */
	FKeyField Key;
};

/** A message of the ability system, which the analyzer names from its wording. */
struct FWarningLogged
{
	std::string Text;
};
}
