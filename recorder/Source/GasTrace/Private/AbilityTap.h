#pragma once

#include "ComponentTap.h"

namespace GasTrace
{
/** Writes `ability.activated`, `ability.committed`, `ability.ended` and `event.fired`. */
class FAbilityTap final : public FComponentTap
{
public:
	using FComponentTap::FComponentTap;

	virtual void Bind(UAbilitySystemComponent& Component) override;
	virtual void Unbind(UAbilitySystemComponent& Component) override;

private:
	void OnStep(UGameplayAbility* Ability, EAbilityStep Step);
	void OnEnded(const FAbilityEndedData& Ended);
	void OnGameplayEvent(FGameplayTag Tag, const FGameplayEventData* Payload);

	FDelegateHandle EventBinding;
};
}
