#include "EffectRefusals.h"

#include "AbilitySystemComponent.h"
#include "EngineSpelling.h"
#include "GameplayEffect.h"
#include "GameplayEffectComponents/ChanceToApplyGameplayEffectComponent.h"
#include "GameplayEffectComponents/CustomCanApplyGameplayEffectComponent.h"
#include "GameplayEffectComponents/TargetTagRequirementsGameplayEffectComponent.h"
#include "HAL/IConsoleManager.h"
#include "UObject/UnrealType.h"

namespace GasTrace
{
namespace
{
/** 5.7 deprecates the member, and does not export its getter. If it is gone, an effect is assumed to stack. */
EGameplayEffectStackingType StackingOf(const UGameplayEffect& Definition)
{
	static const FProperty* const Setting = UGameplayEffect::StaticClass()->FindPropertyByName(TEXT("StackingType"));
	return Setting ? *Setting->ContainerPtrToValuePtr<EGameplayEffectStackingType>(&Definition) : EGameplayEffectStackingType::AggregateByTarget;
}

/** The spec of the active effect that Spec would add a stack to, if there is one. */
const FGameplayEffectSpec* FindStack(const UAbilitySystemComponent& Target, const FGameplayEffectSpec& Spec)
{
	const EGameplayEffectStackingType Stacking = StackingOf(*Spec.Def);
	if (Stacking == EGameplayEffectStackingType::None || Spec.Def->DurationPolicy == EGameplayEffectDurationType::Instant)
	{
		return nullptr;
	}
	const UAbilitySystemComponent* Source = Spec.GetContext().GetInstigatorAbilitySystemComponent();
	for (auto It = Target.GetActiveGameplayEffects().CreateConstIterator(); It; ++It)
	{
		const FGameplayEffectSpec& Existing = (*It).Spec;
		if (Existing.Def == Spec.Def
			&& (Stacking != EGameplayEffectStackingType::AggregateBySource || (Source && Source == Existing.GetContext().GetInstigatorAbilitySystemComponent())))
		{
			return &Existing;
		}
	}
	return nullptr;
}

/** The requirement's tags that speak for it, or with bMet false those that speak against it. */
std::string DecidingTags(const FGameplayTagRequirements& Requirement, const FGameplayTagContainer& OwnedTags, bool bMet)
{
	std::string Names;
	const auto AddWhere = [&Names, &OwnedTags](const FGameplayTagContainer& Tags, bool bOwned)
	{
		for (const FGameplayTag& Tag : Tags)
		{
			if (OwnedTags.HasTag(Tag) == bOwned)
			{
				Names += (Names.empty() ? "" : ", ") + TagName(Tag);
			}
		}
	};
	AddWhere(Requirement.RequireTags, bMet);
	AddWhere(Requirement.IgnoreTags, !bMet);
	return Names;
}
}

bool ClientWouldSkip(const UAbilitySystemComponent& Target, const FGameplayEffectSpec& Spec)
{
	static const IConsoleVariable* const PredictsStacks = IConsoleManager::Get().FindConsoleVariable(PredictiveStackingVariable);
	return !Target.IsOwnerActorAuthoritative() && !(PredictsStacks && PredictsStacks->GetInt() != 0) && FindStack(Target, Spec);
}

FRefusalClues FindRefusalClues(const UAbilitySystemComponent& Target, const FGameplayEffectSpec& Spec, const FGameplayTagContainer& OwnedTags)
{
	const UGameplayEffect& Definition = *Spec.Def;
	FRefusalClues Clues;
	if (const UTargetTagRequirementsGameplayEffectComponent* Tags = Definition.FindComponent<UTargetTagRequirementsGameplayEffectComponent>())
	{
		if (!Tags->ApplicationTagRequirements.RequirementsMet(OwnedTags))
		{
			Clues.FailingTags = DecidingTags(Tags->ApplicationTagRequirements, OwnedTags, false);
		}
		if (!Tags->RemovalTagRequirements.IsEmpty() && Tags->RemovalTagRequirements.RequirementsMet(OwnedTags))
		{
			Clues.RemovingTags = DecidingTags(Tags->RemovalTagRequirements, OwnedTags, true);
		}
	}
	Clues.bHasChance = Definition.FindComponent<UChanceToApplyGameplayEffectComponent>() != nullptr;
	Clues.bHasCustomRequirement = Definition.FindComponent<UCustomCanApplyGameplayEffectComponent>() != nullptr;
	const FGameplayEffectSpec* Stack = Definition.bDenyOverflowApplication ? FindStack(Target, Spec) : nullptr;
	Clues.bWouldOverflow = Stack && Stack->GetStackCount() == Definition.StackLimitCount;
	return Clues;
}
}
