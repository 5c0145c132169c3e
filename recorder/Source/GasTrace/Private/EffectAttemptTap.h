#pragma once

#include "AttributeTap.h"
#include "Writer/EffectAttempts.h"

namespace GasTrace
{
/** Writes the attempts that leave no active effect: `effect.blocked`, and `effect.applied` for executions on the base. */
class FEffectAttemptTap final : public FComponentTap
{
public:
	FEffectAttemptTap(FRecordingContext& InContext, UAbilitySystemComponent& Component, const TSharedRef<FAttributeTap>& InAttributes);

	virtual void Bind(UAbilitySystemComponent& Component) override;
	virtual void Unbind(UAbilitySystemComponent& Component) override;
	virtual void Poll(UAbilitySystemComponent& Component) override;

private:
	void OnAttempt(const FGameplayEffectSpec& Spec);
	void OnImmune(const FGameplayEffectSpec& Spec, const FActiveGameplayEffect* Immunity);
	void OnApplied(UAbilitySystemComponent* Source, const FGameplayEffectSpec& Spec, FActiveGameplayEffectHandle Handle);
	void OnPeriod(UAbilitySystemComponent* Source, const FGameplayEffectSpec& Spec, FActiveGameplayEffectHandle Handle);
	void WriteExecuted(UAbilitySystemComponent& Component, UAbilitySystemComponent* Source, const FGameplayEffectSpec& Spec, const FKeyField& Key);

	TSharedRef<FAttributeTap> Attributes;
	FEffectAttempts Attempts;
	FDelegateHandle QueryBinding;
};
}
