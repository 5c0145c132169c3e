#pragma once

#include "ComponentTap.h"

namespace GasTrace
{
/** Writes `tag`. The engine's catch-all delegate fires only to and from zero, so other counts are polled. */
class FTagTap final : public FComponentTap
{
public:
	using FComponentTap::FComponentTap;

	virtual void Bind(UAbilitySystemComponent& Component) override;
	virtual void Unbind(UAbilitySystemComponent& Component) override;
	virtual void Poll(UAbilitySystemComponent& Component) override;

private:
	void OnTagChanged(const FGameplayTag Tag, int32 Count);
	void Observe(UAbilitySystemComponent& Component, const FGameplayTag& Tag, int32& Written);

	TMap<FGameplayTag, int32> WrittenCounts;
};
}
