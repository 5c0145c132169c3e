#pragma once

#include "AttributeTap.h"

namespace GasTrace
{
/** Writes `effect.applied`, `effect.changed` and `effect.removed` for effects that have a handle. */
class FActiveEffectTap final : public FComponentTap
{
public:
	FActiveEffectTap(FRecordingContext& InContext, UAbilitySystemComponent& Component, const TSharedRef<FAttributeTap>& InAttributes);

	virtual void Bind(UAbilitySystemComponent& Component) override;
	virtual void Unbind(UAbilitySystemComponent& Component) override;
	virtual void Poll(UAbilitySystemComponent& Component) override;

private:
	struct FWritten
	{
		int32 Stacks = 0;
		bool bInhibited = false;
		TArray<float> Magnitudes;
	};

	void OnAddedOrStacked(UAbilitySystemComponent* Source, const FGameplayEffectSpec& Spec, FActiveGameplayEffectHandle Handle);
	void OnRemoved(const FActiveGameplayEffect& Effect);
	void Observe(UAbilitySystemComponent& Component, const FActiveGameplayEffect& Effect);
	void WriteApplied(UAbilitySystemComponent& Component, const FActiveGameplayEffect& Effect);

	TSharedRef<FAttributeTap> Attributes;
	TMap<int32, FWritten> Active;
};
}
