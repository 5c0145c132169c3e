#include "KeyTap.h"

#include "AbilitySystemComponent.h"
#include "AbilitySystemGlobals.h"
#include "GameplayEffect.h"
#include "GameplayPrediction.h"
#include "OwningPlayer.h"

namespace GasTrace
{
FKeyTap::FKeyTap(FCaptureStream& InStream, FActorRoster& InActors)
	: Stream(InStream)
	, Actors(InActors)
{
}

FKeyField FKeyTap::Spell(const FPredictionKey& Key, const UAbilitySystemComponent& Holder) const
{
	FKeyField Field;
	Field.Number = Key.Current;
	Field.bServerMade = Key.IsValidKey() && Key.IsServerInitiatedKey();
	if (Stream.IsServer() && Key.IsLocalClientKey())
	{
		Field.Client = OwningPlayerOf(Holder.GetOwner());
	}
	return Field;
}

FKeyField FKeyTap::SpellWindow(UAbilitySystemComponent& Component)
{
	Open(Component.ScopedPredictionKey, Component);
	FKeyField Field = Spell(Component.ScopedPredictionKey, Component);
	Field.bInferred = true;
	return Field;
}

FKeyField FKeyTap::SpellApplication(UAbilitySystemComponent& Target, UAbilitySystemComponent* Source, const FGameplayEffectSpec& Spec)
{
	const bool bFromOther = Source && Source != &Target && Source->ScopedPredictionKey.IsValidKey();
	FKeyField Key = SpellWindow(bFromOther ? *Source : Target);
	if (!Target.IsOwnerActorAuthoritative())
	{
		// A client gets this far only with a key, so outside a window it passed one that it had kept.
		return Key.Number == 0 ? FKeyField() : Key;
	}
	if (Spec.GetPeriod() > 0.0f || (bFromOther && !UAbilitySystemGlobals::Get().ShouldPredictTargetGameplayEffects()))
	{
		Key = Spell(FPredictionKey(), Target);
		Key.bInferred = true;
	}
	return Key;
}

void FKeyTap::Open(const FPredictionKey& Key, UAbilitySystemComponent& Component)
{
	if (IsOwnKey(Key) && Marks.Open(Key.Current))
	{
		Stream.Write(FKeyOpened{Actors.IdOf(Component), Key.Current, Key.Base});
	}
}

void FKeyTap::Watch(const FPredictionKey& Key, UAbilitySystemComponent& Component)
{
	Open(Key, Component);
	if (IsOwnKey(Key) && Marks.Watch(Key.Current))
	{
		// These cannot be unbound. They hold the tap weakly, and do nothing once it is gone.
		FPredictionKey Copy = Key;
		const int32 Number = Key.Current;
		Copy.NewRejectedDelegate().BindSP(this, &FKeyTap::OnResolved, Number, true);
		Copy.NewCaughtUpDelegate().BindSP(this, &FKeyTap::OnResolved, Number, false);
	}
}

void FKeyTap::OnRingChanged(const FPredictionKey& Key, UAbilitySystemComponent& Component)
{
	if (!Key.IsLocalClientKey())
	{
		return;
	}
	if (Stream.IsServer())
	{
		Stream.Write(FKeyAcked{Actors.IdOf(Component), Spell(Key, Component)});
	}
	else if (Marks.CatchUpFromRing(Key.Current))
	{
		Stream.Write(FKeyResolved{Key.Current, false});
	}
}

bool FKeyTap::IsOwnKey(const FPredictionKey& Key) const
{
	return !Stream.IsServer() && Key.IsLocalClientKey() && Key.WasLocallyGenerated();
}

void FKeyTap::OnResolved(int32 Key, bool bRejected)
{
	const FCaptureStream::FTimer Timer(Stream);
	Stream.Write(FKeyResolved{Key, bRejected});
}
}
