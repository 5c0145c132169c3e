#include "EffectAttemptTap.h"

#include "EffectRefusals.h"
#include "EffectSpelling.h"
#include "EngineSpelling.h"
#include "GameplayEffect.h"

namespace GasTrace
{
namespace
{
/** By default an execution that changed nothing, such as a hit on an invulnerable target, plays no cue. */
bool ExecutionWasSilent(const FGameplayEffectSpec& Spec)
{
	const bool bTriedToModify = Spec.Modifiers.Num() > 0 || Spec.Def->Executions.Num() > 0;
	return bTriedToModify && Spec.ModifiedAttributes.Num() == 0 && Spec.Def->bRequireModifierSuccessToTriggerCues;
}
}

FEffectAttemptTap::FEffectAttemptTap(FRecordingContext& InContext, UAbilitySystemComponent& Component, const TSharedRef<FAttributeTap>& InAttributes)
	: FComponentTap(InContext, Component)
	, Attributes(InAttributes)
{
}

void FEffectAttemptTap::Bind(UAbilitySystemComponent& Component)
{
	// The engine runs queries without asking whether they are bound, so this one must stay callable without the tap.
	const TWeakPtr<FEffectAttemptTap> WeakTap = StaticCastSharedRef<FEffectAttemptTap>(AsShared());
	const FGameplayEffectApplicationQuery Query = FGameplayEffectApplicationQuery::CreateLambda(
		[WeakTap](const FActiveGameplayEffectsContainer&, const FGameplayEffectSpec& Spec)
		{
			if (const TSharedPtr<FEffectAttemptTap> Tap = WeakTap.Pin())
			{
				Tap->OnAttempt(Spec);
			}
			return true;
		});
	QueryBinding = Query.GetHandle();
	// First, because the first query to refuse ends the walk.
	Component.GameplayEffectApplicationQueries.Insert(Query, 0);

	Component.OnImmunityBlockGameplayEffectDelegate.AddSP(this, &FEffectAttemptTap::OnImmune);
	Component.OnGameplayEffectAppliedDelegateToSelf.AddSP(this, &FEffectAttemptTap::OnApplied);
	Component.OnPeriodicGameplayEffectExecuteDelegateOnSelf.AddSP(this, &FEffectAttemptTap::OnPeriod);
}

void FEffectAttemptTap::Unbind(UAbilitySystemComponent& Component)
{
	Component.GameplayEffectApplicationQueries.RemoveAll(
		[this](const FGameplayEffectApplicationQuery& Query) { return Query.GetHandle() == QueryBinding; });
	Component.OnImmunityBlockGameplayEffectDelegate.RemoveAll(this);
	Component.OnGameplayEffectAppliedDelegateToSelf.RemoveAll(this);
	Component.OnPeriodicGameplayEffectExecuteDelegateOnSelf.RemoveAll(this);
}

void FEffectAttemptTap::Poll(UAbilitySystemComponent& Component)
{
	for (FEffectBlocked& Blocked : Attempts.TakeBlocked())
	{
		// The actor may have traded its provisional id since the attempt.
		const bool bOnItself = Blocked.Source == Blocked.Actor;
		Blocked.Actor = Context.Actors.IdOf(Component);
		if (bOnItself)
		{
			Blocked.Source.clear();
		}
		Context.Stream.Write(Blocked);
	}
}

void FEffectAttemptTap::OnAttempt(const FGameplayEffectSpec& Spec)
{
	const FCaptureStream::FTimer Timer(Context.Stream);
	UAbilitySystemComponent* Component = Watched.Get();
	if (!Component || !Spec.Def || ClientWouldSkip(*Component, Spec))
	{
		return;
	}
	UAbilitySystemComponent* Source = Spec.GetContext().GetInstigatorAbilitySystemComponent();
	FGameplayTagContainer Owned;
	Component->GetOwnedGameplayTags(Owned);

	FEffectBlocked Attempt;
	Attempt.Actor = Context.Actors.IdOf(*Component);
	Attempt.Source = Context.Actors.IdOf(Source ? *Source : *Component);
	Attempt.Effect = EffectName(*Spec.Def);
	Attempt.Key = Context.Keys->SpellApplication(*Component, Source, Spec);
	Attempt.OwnedTags = TagNames(Owned);
	Attempt.Reason = FindRefusalClues(*Component, Spec, Owned).LikeliestReason();
	Attempt.bReasonInferred = !Attempt.Reason.empty();
	Attempts.Begin(std::move(Attempt));
}

void FEffectAttemptTap::OnImmune(const FGameplayEffectSpec& Spec, const FActiveGameplayEffect*)
{
	const FCaptureStream::FTimer Timer(Context.Stream);
	if (Spec.Def)
	{
		Attempts.Explain(EffectName(*Spec.Def), "immunity");
	}
}

void FEffectAttemptTap::OnApplied(UAbilitySystemComponent* Source, const FGameplayEffectSpec& Spec, FActiveGameplayEffectHandle Handle)
{
	const FCaptureStream::FTimer Timer(Context.Stream);
	UAbilitySystemComponent* Component = Watched.Get();
	if (!Component || !Spec.Def)
	{
		return;
	}
	Attempts.Succeed(EffectName(*Spec.Def));
	if (!Handle.IsValid())
	{
		WriteExecuted(*Component, Source, Spec, Context.Keys->SpellApplication(*Component, Source, Spec));
	}
}

void FEffectAttemptTap::OnPeriod(UAbilitySystemComponent* Source, const FGameplayEffectSpec& Spec, FActiveGameplayEffectHandle)
{
	const FCaptureStream::FTimer Timer(Context.Stream);
	UAbilitySystemComponent* Component = Watched.Get();
	if (Component && Spec.Def)
	{
		WriteExecuted(*Component, Source, Spec, Context.Keys->Spell(FPredictionKey(), *Component));
	}
}

void FEffectAttemptTap::WriteExecuted(UAbilitySystemComponent& Component, UAbilitySystemComponent* Source, const FGameplayEffectSpec& Spec, const FKeyField& Key)
{
	FEffectApplied Event = SpellEffect(Spec);
	Event.Actor = Context.Actors.IdOf(Component);
	Event.Source = Context.Actors.IdOf(Source ? *Source : Component);
	Event.Key = Key;
	Event.Modifiers = SpellModifiers(Spec, EModifierUse::Executed, Component, *Attributes);
	// One tick of a periodic effect acts as an instant effect, and grants nothing.
	Event.Policy = EEffectPolicy::Instant;
	Event.Duration.reset();
	Event.Tags.clear();
	if (ExecutionWasSilent(Spec))
	{
		Event.Cues.clear();
	}
	Context.Stream.Write(Event);

	// The engine announces an execution after its results. A reader would add it to them, unless they are repeated.
	for (const FGameplayModifierInfo& Modifier : Spec.Def->Modifiers)
	{
		Attributes->Restate(Component, Modifier.Attribute);
	}
}
}
