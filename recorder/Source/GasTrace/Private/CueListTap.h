#pragma once

#include "ComponentTap.h"

namespace GasTrace
{
/**
 * Writes a server's `cue.sent` for its replicated cue lists. A client plays WhileActive when an entry arrives
 * and Removed when it goes, and no RPC carries either. The lists are protected, so they are read by reflection.
 */
class FCueListTap final : public FComponentTap
{
public:
	using FComponentTap::FComponentTap;

	static bool CanReadLists();

	virtual void Poll(UAbilitySystemComponent& Component) override;

private:
	void PollList(UAbilitySystemComponent& Component, const FActiveGameplayCueContainer& List, TMap<int32, FGameplayTag>& Listed);

	/** By each entry's replication id. */
	TMap<int32, FGameplayTag> OrdinaryCues;
	TMap<int32, FGameplayTag> MinimalCues;
};
}
