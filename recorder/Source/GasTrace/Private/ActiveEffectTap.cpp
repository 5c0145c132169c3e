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

/** Gives whether any had changed. Unlike ==, this takes a NaN that stays one as unchanged. */
bool UpdateMagnitudes(TArray<float>& Magnitudes, const FGameplayEffectSpec& Spec)
{
	bool bChanged = Magnitudes.Num() != Spec.Modifiers.Num();
	if (bChanged)
	{
		Magnitudes.Init(0.0f, Spec.Modifiers.Num());
	}
	for (int32 Index = 0; Index < Magnitudes.Num(); ++Index)
	{
		const float Magnitude = Spec.Modifiers[Index].GetEvaluatedMagnitude();
		bChanged |= FMemory::Memcmp(&Magnitudes[Index], &Magnitude, sizeof Magnitude) != 0;
		Magnitudes[Index] = Magnitude;
	}
	return bChanged;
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
	Component.OnActiveGameplayEffectAddedDelegateToSelf.AddSP(this, &FActiveEffectTap::OnAddedOrRestored);
	Component.OnGameplayEffectAppliedDelegateToSelf.AddSP(this, &FActiveEffectTap::OnApplied);
	Component.OnAnyGameplayEffectRemovedDelegate().AddSP(this, &FActiveEffectTap::OnRemoved);
}

void FActiveEffectTap::Unbind(UAbilitySystemComponent& Component)
{
	Component.OnActiveGameplayEffectAddedDelegateToSelf.RemoveAll(this);
	Component.OnGameplayEffectAppliedDelegateToSelf.RemoveAll(this);
	Component.OnAnyGameplayEffectRemovedDelegate().RemoveAll(this);
}

// The component has no delegate for a new magnitude, a replicated stack count or the start of an inhibition.
void FActiveEffectTap::Poll(UAbilitySystemComponent& Component)
{
	TArray<int32, TInlineAllocator<32>> Present;
	for (auto It = Component.GetActiveGameplayEffects().CreateConstIterator(); It; ++It)
	{
		const FActiveGameplayEffect& Effect = *It;
		if (!HasArrived(Effect))
		{
			continue;
		}
		Present.Add(NumberOf(Effect));
		if (FWritten* Written = Active.Find(NumberOf(Effect)))
		{
			WriteIfChanged(Component, Effect, Compare(Component, Effect, *Written));
		}
		else
		{
			Track(Component, Effect, false);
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

void FActiveEffectTap::OnAddedOrRestored(UAbilitySystemComponent*, const FGameplayEffectSpec&, FActiveGameplayEffectHandle Handle)
{
	const FCaptureStream::FTimer Timer(Context.Stream);
	const FActiveGameplayEffect* Effect = FindArrived(Handle);
	if (!Effect)
	{
		return;
	}
	UAbilitySystemComponent& Component = *Watched.Get();
	if (FWritten* Written = Active.Find(NumberOf(*Effect)))
	{
		WriteIfChanged(Component, *Effect, Written->Trail.Restored());
		WriteIfChanged(Component, *Effect, Compare(Component, *Effect, *Written));
		return;
	}
	WatchKeyOf(Component, *Effect);
	Track(Component, *Effect, OriginOf(*Effect, Component) != EEffectOrigin::Replicated);
}

void FActiveEffectTap::OnApplied(UAbilitySystemComponent* Source, const FGameplayEffectSpec& Spec, FActiveGameplayEffectHandle Handle)
{
	const FCaptureStream::FTimer Timer(Context.Stream);
	const FActiveGameplayEffect* Effect = FindArrived(Handle);
	if (!Effect)
	{
		return;
	}
	UAbilitySystemComponent& Component = *Watched.Get();
	FWritten* Written = Active.Find(NumberOf(*Effect));
	if (!Written)
	{
		WatchKeyOf(Component, *Effect);
		Track(Component, *Effect, false);
		return;
	}
	FEffectChanged Change = Compare(Component, *Effect, *Written);
	if (Written->Trail.IsAnotherApplication())
	{
		Change.Stacks = Effect->Spec.GetStackCount();
		Change.Key = Context.Keys->SpellApplication(Component, Source, Spec);
		Change.Source = Context.Actors.IdOf(Source ? *Source : Component);
	}
	WriteIfChanged(Component, *Effect, std::move(Change));
}

void FActiveEffectTap::OnRemoved(const FActiveGameplayEffect& Effect)
{
	const FCaptureStream::FTimer Timer(Context.Stream);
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

const FActiveGameplayEffect* FActiveEffectTap::FindArrived(FActiveGameplayEffectHandle Handle) const
{
	const UAbilitySystemComponent* Component = Watched.Get();
	const FActiveGameplayEffect* Effect = Component && Handle.IsValid() ? Component->GetActiveGameplayEffect(Handle) : nullptr;
	return Effect && HasArrived(*Effect) ? Effect : nullptr;
}

// Only where the engine has just bound the key. For an effect that a poll finds, it may have dropped the key's entry.
void FActiveEffectTap::WatchKeyOf(UAbilitySystemComponent& Component, const FActiveGameplayEffect& Effect)
{
	if (OriginOf(Effect, Component) == EEffectOrigin::Predicted)
	{
		Context.Keys->Watch(Effect.PredictionKey, KeyHolderOf(Effect, Component));
	}
}

void FActiveEffectTap::Track(UAbilitySystemComponent& Component, const FActiveGameplayEffect& Effect, bool bApplying)
{
	WriteApplied(Component, Effect);
	FWritten Written{FEffectTrail(Effect.Spec.GetStackCount(), Effect.bIsInhibited, bApplying), {}};
	UpdateMagnitudes(Written.Magnitudes, Effect.Spec);
	Active.Add(NumberOf(Effect), MoveTemp(Written));
}

FEffectChanged FActiveEffectTap::Compare(UAbilitySystemComponent& Component, const FActiveGameplayEffect& Effect, FWritten& Written)
{
	FEffectChanged Change = Written.Trail.Advance(Effect.Spec.GetStackCount(), Effect.bIsInhibited);
	if (UpdateMagnitudes(Written.Magnitudes, Effect.Spec))
	{
		Change.Modifiers = SpellModifiers(Effect.Spec, EModifierUse::Aggregated, Component, *Attributes);
	}
	return Change;
}

void FActiveEffectTap::WriteIfChanged(UAbilitySystemComponent& Component, const FActiveGameplayEffect& Effect, FEffectChanged Change)
{
	if (Change.Stacks.has_value() || Change.Inhibited.has_value() || Change.Modifiers.has_value())
	{
		Change.Actor = Context.Actors.IdOf(Component);
		Change.Handle = NumberOf(Effect);
		Context.Stream.Write(Change);
	}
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
