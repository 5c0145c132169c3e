#include "CuePlayTap.h"

#include "AbilitySystemComponent.h"
#include "AbilitySystemGlobals.h"
#include "Engine/World.h"
#include "EngineSpelling.h"
#include "GameFramework/Actor.h"

namespace GasTrace
{
namespace
{
ECueMoment MomentOf(EGameplayCueEvent::Type Moment)
{
	return Moment == EGameplayCueEvent::OnActive ? ECueMoment::OnActive
		: Moment == EGameplayCueEvent::WhileActive ? ECueMoment::WhileActive
		: Moment == EGameplayCueEvent::Executed ? ECueMoment::Executed
		: ECueMoment::Removed;
}
}

FCuePlayTap::FCuePlayTap(FRecordingContext& InContext, UWorld& InWorld)
	: Context(InContext)
	, World(&InWorld)
	, Router(UAbilitySystemGlobals::Get().GetGameplayCueManager())
{
	if (Router.IsValid())
	{
		Router->OnGameplayCueRouted().AddRaw(this, &FCuePlayTap::OnRouted);
	}
}

FCuePlayTap::~FCuePlayTap()
{
	if (Router.IsValid())
	{
		Router->OnGameplayCueRouted().RemoveAll(this);
	}
}

void FCuePlayTap::OnRouted(AActor* Target, FGameplayTag Cue, EGameplayCueEvent::Type Moment, const FGameplayCueParameters& Parameters, EGameplayCueExecutionOptions)
{
	const FCaptureStream::FTimer Timer(Context.Stream);
	UAbilitySystemComponent* Component = Target && Target->GetWorld() == World.Get() ? Context.Actors.ComponentOf(Target) : nullptr;
	if (!Component)
	{
		return;
	}
	// A key that does nothing but play a cue is seen only here.
	Context.Keys->Open(Component->ScopedPredictionKey, *Component);

	FCuePlayed Event;
	Event.Actor = Context.Actors.IdOf(*Component);
	Event.Cue = TagName(Cue);
	Event.Moment = MomentOf(Moment);
	if (!Context.Stream.IsServer() && Moment != EGameplayCueEvent::Removed)
	{
		InferOrigin(Event, *Component, Parameters.EffectContext.GetInstigatorAbilitySystemComponent());
	}
	Event.Parameters.emplace_back("rawMagnitude", Parameters.RawMagnitude);
	Event.Parameters.emplace_back("normalizedMagnitude", Parameters.NormalizedMagnitude);
	if (!Parameters.Location.IsZero())
	{
		Event.Parameters.emplace_back("x", static_cast<float>(Parameters.Location.X));
		Event.Parameters.emplace_back("y", static_cast<float>(Parameters.Location.Y));
		Event.Parameters.emplace_back("z", static_cast<float>(Parameters.Location.Z));
	}
	Context.Stream.Write(Event);
}

// A cue that is predicted on a target plays in the window of its source.
void FCuePlayTap::InferOrigin(FCuePlayed& Event, UAbilitySystemComponent& Target, UAbilitySystemComponent* Source)
{
	UAbilitySystemComponent& Holder = Source && Context.Keys->IsOwnKey(Source->ScopedPredictionKey) ? *Source : Target;
	if (Context.Keys->IsOwnKey(Holder.ScopedPredictionKey))
	{
		Event.Origin = ECueOrigin::Predicted;
		Event.Key = Context.Keys->SpellWindow(Holder);
	}
	else if (Context.bClientIsReceiving)
	{
		Event.Origin = ECueOrigin::Replicated;
	}
	else
	{
		// Game code may have played it, or the engine may have held it back until there was an avatar.
		Event.Key.Number = 0;
		Event.Key.bInferred = true;
	}
}
}
