#pragma once

#include "AttributeTap.h"
#include "Writer/EffectTrail.h"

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
		FEffectTrail Trail;
		TArray<float> Magnitudes;
	};

	void OnAddedOrRestored(UAbilitySystemComponent* Source, const FGameplayEffectSpec& Spec, FActiveGameplayEffectHandle Handle);
	void OnApplied(UAbilitySystemComponent* Source, const FGameplayEffectSpec& Spec, FActiveGameplayEffectHandle Handle);
	void OnRemoved(const FActiveGameplayEffect& Effect);

	const FActiveGameplayEffect* FindArrived(FActiveGameplayEffectHandle Handle) const;
	void WatchKeyOf(UAbilitySystemComponent& Component, const FActiveGameplayEffect& Effect);
	void Track(UAbilitySystemComponent& Component, const FActiveGameplayEffect& Effect, bool bApplying);
	FEffectChanged Compare(UAbilitySystemComponent& Component, const FActiveGameplayEffect& Effect, FWritten& Written);
	void WriteIfChanged(UAbilitySystemComponent& Component, const FActiveGameplayEffect& Effect, FEffectChanged Change);
	void WriteApplied(UAbilitySystemComponent& Component, const FActiveGameplayEffect& Effect);

	TSharedRef<FAttributeTap> Attributes;
	TMap<int32, FWritten> Active;
};
}
