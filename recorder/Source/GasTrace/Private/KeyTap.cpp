#include "KeyTap.h"

#include "AbilitySystemComponent.h"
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
		OnResolved(Key.Current, false);
	}
}

bool FKeyTap::IsOwnKey(const FPredictionKey& Key) const
{
	return !Stream.IsServer() && Key.IsLocalClientKey() && Key.WasLocallyGenerated();
}

void FKeyTap::OnResolved(int32 Key, bool bRejected)
{
	Stream.Write(FKeyResolved{Key, bRejected});
}
}
