#include "ActiveEffectTap.h"

#include "EffectSpelling.h"
#include "GameplayEffect.h"

namespace GasTrace
{
namespace
{
/** A handle's number is private, and is also its hash. */
int32 NumberOf(const FActiveGameplayEffect& Effect)
{
	return static_cast<int32>(GetTypeHash(Effect.Handle));
}

/** A replicated effect has neither until its class has loaded. */
bool HasArrived(const FActiveGameplayEffect& Effect)
{
	return Effect.Spec.Def && Effect.Handle.IsValid();
}

/** Unlike ==, true of a NaN that stays one. */
bool SameBits(const TArray<float>& Left, const TArray<float>& Right)
{
	return Left.Num() == Right.Num() && (Left.Num() == 0 || FMemory::Memcmp(Left.GetData(), Right.GetData(), Left.Num() * sizeof(float)) == 0);
}

EEffectOrigin OriginOf(const FActiveGameplayEffect& Effect, const UAbilitySystemComponent& Component)
{
	if (Component.IsOwnerActorAuthoritative())
	{
		return EEffectOrigin::Authority;
	}
	const bool bPredicted = Effect.PredictionKey.IsLocalClientKey() && Effect.PredictionKey.WasLocallyGenerated();
	return bPredicted ? EEffectOrigin::Predicted : EEffectOrigin::Replicated;
}

UAbilitySystemComponent& KeyHolderOf(const FActiveGameplayEffect& Effect, UAbilitySystemComponent& Target)
{
	UAbilitySystemComponent* Source = Effect.Spec.GetContext().GetInstigatorAbilitySystemComponent();
	return Source ? *Source : Target;
}
}

FActiveEffectTap::FActiveEffectTap(FRecordingContext& InContext, UAbilitySystemComponent& Component, const TSharedRef<FAttributeTap>& InAttributes)
	: FComponentTap(InContext, Component)
	, Attributes(InAttributes)
{
}

void FActiveEffectTap::Bind(UAbilitySystemComponent& Component)
{
	// The first is silent for a new stack and for an effect that starts inhibited; the second for a replicated one.
	Component.OnActiveGameplayEffectAddedDelegateToSelf.AddSP(this, &FActiveEffectTap::OnAddedOrStacked);
	Component.OnGameplayEffectAppliedDelegateToSelf.AddSP(this, &FActiveEffectTap::OnAddedOrStacked);
	Component.OnAnyGameplayEffectRemovedDelegate().AddSP(this, &FActiveEffectTap::OnRemoved);
}

void FActiveEffectTap::Unbind(UAbilitySystemComponent& Component)
{
	Component.OnActiveGameplayEffectAddedDelegateToSelf.RemoveAll(this);
	Component.OnGameplayEffectAppliedDelegateToSelf.RemoveAll(this);
	Component.OnAnyGameplayEffectRemovedDelegate().RemoveAll(this);
}

// A new magnitude has no delegate, nor has inhibition in 5.3.
void FActiveEffectTap::Poll(UAbilitySystemComponent& Component)
{
	TArray<int32, TInlineAllocator<32>> Present;
	for (auto It = Component.GetActiveGameplayEffects().CreateConstIterator(); It; ++It)
	{
		const FActiveGameplayEffect& Effect = *It;
		if (HasArrived(Effect))
		{
			Observe(Component, Effect);
			Present.Add(NumberOf(Effect));
		}
	}
	for (auto It = Active.CreateIterator(); It; ++It)
	{
		if (!Present.Contains(It.Key()))
		{
			Context.Stream.Write(FEffectRemoved{Context.Actors.IdOf(Component), It.Key()});
			It.RemoveCurrent();
		}
	}
}

void FActiveEffectTap::OnAddedOrStacked(UAbilitySystemComponent*, const FGameplayEffectSpec&, FActiveGameplayEffectHandle Handle)
{
	UAbilitySystemComponent* Component = Watched.Get();
	const FActiveGameplayEffect* Effect = Component && Handle.IsValid() ? Component->GetActiveGameplayEffect(Handle) : nullptr;
	if (!Effect || !HasArrived(*Effect))
	{
		return;
	}
	// The engine has just bound this key. For an effect that is found later, it may have dropped the key's entry.
	if (!Active.Contains(NumberOf(*Effect)) && OriginOf(*Effect, *Component) == EEffectOrigin::Predicted)
	{
		Context.Keys->Watch(Effect->PredictionKey, KeyHolderOf(*Effect, *Component));
	}
	Observe(*Component, *Effect);
}

void FActiveEffectTap::OnRemoved(const FActiveGameplayEffect& Effect)
{
	UAbilitySystemComponent* Component = Watched.Get();
	if (!Component || !HasArrived(Effect))
	{
		return;
	}
	// A tag or cue handler can remove an effect before the engine has announced it.
	if (Active.Remove(NumberOf(Effect)) == 0)
	{
		WriteApplied(*Component, Effect);
	}
	Context.Stream.Write(FEffectRemoved{Context.Actors.IdOf(*Component), NumberOf(Effect)});
}

void FActiveEffectTap::Observe(UAbilitySystemComponent& Component, const FActiveGameplayEffect& Effect)
{
	FWritten Now;
	Now.Stacks = Effect.Spec.GetStackCount();
	Now.bInhibited = Effect.bIsInhibited;
	for (const FModifierSpec& Modifier : Effect.Spec.Modifiers)
	{
		Now.Magnitudes.Add(Modifier.GetEvaluatedMagnitude());
	}

	const FWritten* Before = Active.Find(NumberOf(Effect));
	if (!Before)
	{
		WriteApplied(Component, Effect);
	}
	else
	{
		FEffectChanged Event;
		if (Now.Stacks != Before->Stacks)
		{
			Event.Stacks = Now.Stacks;
		}
		if (Now.bInhibited != Before->bInhibited)
		{
			Event.Inhibited = Now.bInhibited;
		}
		if (!SameBits(Now.Magnitudes, Before->Magnitudes))
		{
			Event.Modifiers = SpellModifiers(Effect.Spec, EModifierUse::Aggregated, Component, *Attributes);
		}
		if (!Event.Stacks.has_value() && !Event.Inhibited.has_value() && !Event.Modifiers.has_value())
		{
			return;
		}
		Event.Actor = Context.Actors.IdOf(Component);
		Event.Handle = NumberOf(Effect);
		Context.Stream.Write(Event);
	}
	Active.Add(NumberOf(Effect), MoveTemp(Now));
}

void FActiveEffectTap::WriteApplied(UAbilitySystemComponent& Component, const FActiveGameplayEffect& Effect)
{
	UAbilitySystemComponent& KeyHolder = KeyHolderOf(Effect, Component);

	FEffectApplied Event = SpellEffect(Effect.Spec);
	Event.Actor = Context.Actors.IdOf(Component);
	Event.Source = Context.Actors.IdOf(KeyHolder);
	Event.Origin = OriginOf(Effect, Component);
	Event.Handle = NumberOf(Effect);
	Event.Key = Context.Keys->Spell(Effect.PredictionKey, KeyHolder);
	Event.Modifiers = SpellModifiers(Effect.Spec, EModifierUse::Aggregated, Component, *Attributes);
	Event.bInhibited = Effect.bIsInhibited;
	if (Event.Origin == EEffectOrigin::Predicted)
	{
		Context.Keys->Open(Effect.PredictionKey, KeyHolder);
	}
	Context.Stream.Write(Event);
}
}
