#pragma once

#include "AttributeSet.h"
#include "ComponentTap.h"
#include "Writer/AttributeTrail.h"

namespace GasTrace
{
/** Writes `attribute`. It never captures an attribute: that would create an aggregator and change a client's values. */
class FAttributeTap final : public FComponentTap
{
public:
	using FComponentTap::FComponentTap;

	virtual void Unbind(UAbilitySystemComponent& Component) override;
	virtual void Poll(UAbilitySystemComponent& Component) override;

	/** The bare name, or Set.Name where two of the component's sets share it. */
	std::string NameOf(const FGameplayAttribute& Attribute) const;

	/** Writes the value even if it was just written. */
	void Restate(UAbilitySystemComponent& Component, const FGameplayAttribute& Attribute);

private:
	struct FTracked
	{
		FString Name;
		FAttributeTrail Trail;
	};

	void BindNewAttributes(UAbilitySystemComponent& Component);
	void OnChanged(const FOnAttributeChangeData& Change);
	void Observe(UAbilitySystemComponent& Component, const FGameplayAttribute& Attribute, FTracked& Entry, bool bEvenIfUnchanged);

	/** Only compared, to notice sets that come late. */
	TArray<UAttributeSet*> KnownSets;
	TMap<FGameplayAttribute, FTracked> Tracked;
};
}
