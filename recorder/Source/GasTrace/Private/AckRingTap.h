#pragma once

#include "ComponentTap.h"

namespace GasTrace
{
/** Finds new keys in the replicated ack ring, which has no delegate. A slot written twice between polls shows once. */
class FAckRingTap final : public FComponentTap
{
public:
	using FComponentTap::FComponentTap;

	virtual void Poll(UAbilitySystemComponent& Component) override;

private:
	TArray<int32> Slots;
	bool bPolledBefore = false;
};
}
