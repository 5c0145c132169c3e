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
	void Restate(UAbilitySystemComponent& Component, const FGameplayAttribute& Attribute) { Reread(Component, Attribute, true); }

private:
	/** Holds what a poll needs. The component's own getters copy the attribute, and its name, on each call. */
	struct FTracked
	{
		FString Name;
		/** Null once the set has been removed. */
		TWeakObjectPtr<const UAttributeSet> Set;
		/** Null for a plain float. */
		const FProperty* DataProperty = nullptr;
		bool bReplicates = true;
		FAttributeTrail Trail;
	};

	void BindNewAttributes(UAbilitySystemComponent& Component);
	void OnChanged(const FOnAttributeChangeData& Change);
	void Reread(UAbilitySystemComponent& Component, const FGameplayAttribute& Attribute, bool bEvenIfUnchanged);
	void Observe(UAbilitySystemComponent& Component, const FGameplayAttribute& Attribute, FTracked& Entry, bool bEvenIfUnchanged);

	/** Only compared, to notice sets that come late. */
	TArray<UAttributeSet*> KnownSets;
	TMap<FGameplayAttribute, FTracked> Tracked;
};
}
