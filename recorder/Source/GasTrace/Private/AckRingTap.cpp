#include "AckRingTap.h"

#include "GameplayPrediction.h"

namespace GasTrace
{
void FAckRingTap::Poll(UAbilitySystemComponent& Component)
{
	const TArray<FReplicatedPredictionKeyItem>& Ring = Component.ReplicatedPredictionKeyMap.PredictionKeys;
	Slots.SetNumZeroed(Ring.Num());
	for (int32 Index = 0; Index < Ring.Num(); ++Index)
	{
		const FPredictionKey& Key = Ring[Index].PredictionKey;
		const int32 Number = Key.IsLocalClientKey() ? Key.Current : 0;
		if (Number != Slots[Index] && bPolledBefore)
		{
			Context.Keys->OnRingChanged(Key, Component);
		}
		Slots[Index] = Number;
	}
	bPolledBefore = true;
}
}
