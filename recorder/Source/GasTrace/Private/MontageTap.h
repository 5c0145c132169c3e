#pragma once

#include "ComponentTap.h"

class UAnimMontage;

namespace GasTrace
{
/**
 * Writes `montage.started` and `montage.stopped` for a player's avatar, however the montage was played. It polls,
 * because an anim instance's delegates take only a UObject.
 */
class FMontageTap final : public FComponentTap
{
public:
	using FComponentTap::FComponentTap;

	virtual void Poll(UAbilitySystemComponent& Component) override;

private:
	struct FSeen
	{
		int32 InstanceId = 0;
		FName Montage;
		bool bStopped = false;
	};

	void Stop(UAbilitySystemComponent& Component, FSeen& Entry);
	FKeyField KeyOf(UAbilitySystemComponent& Component, const UAnimMontage& Montage) const;

	/** A stopped montage stays here, as it does in the engine's list, while it blends out. */
	TArray<FSeen> Seen;
};
}
