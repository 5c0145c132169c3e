#include "EffectSpelling.h"

#include "EngineSpelling.h"
#include "GameplayEffect.h"
#include "Misc/EngineVersionComparison.h"
#include "UObject/UnrealType.h"

namespace GasTrace
{
namespace
{
static_assert(static_cast<int>(EGameplayModOp::Override) == static_cast<int>(EModifierOp::Override), "EModifierOp mirrors EGameplayModOp");

bool Qualifies(const FGameplayModifierInfo& Modifier, const FGameplayEffectSpec& Spec, EModifierUse Use)
{
	if (Use == EModifierUse::Aggregated)
	{
		// An attribute's current value is evaluated with no tags at all.
		const FGameplayTagContainer NoTags;
		return Modifier.SourceTags.RequirementsMet(NoTags) && Modifier.TargetTags.RequirementsMet(NoTags);
	}
	constexpr bool bExecutionIgnoresTags = UE_VERSION_OLDER_THAN(5, 4, 0);
	const bool bMet = Modifier.SourceTags.RequirementsMet(Spec.CapturedSourceTags.GetActorTags())
		&& Modifier.TargetTags.RequirementsMet(Spec.CapturedTargetTags.GetActorTags());
	return bMet || bExecutionIgnoresTags;
}

/** The setting is new in 5.6. */
bool ScalesWithStacks(const UGameplayEffect& Definition)
{
	static const FBoolProperty* const Setting = CastField<FBoolProperty>(UGameplayEffect::StaticClass()->FindPropertyByName(TEXT("bFactorInStackCount")));
	return !Setting || Setting->GetPropertyValue_InContainer(&Definition);
}
}

std::string EffectName(const UGameplayEffect& Definition)
{
	// An effect that was built at run time has no class of its own.
	return Definition.HasAnyFlags(RF_ClassDefaultObject) ? ClassNameOf(&Definition) : Utf8(Definition.GetName());
}

FGameplayTagContainer CuesOf(const UGameplayEffect& Definition)
{
	FGameplayTagContainer Cues;
	for (const FGameplayEffectCue& Entry : Definition.GameplayCues)
	{
		Cues.AppendTags(Entry.GameplayCueTags);
	}
	return Cues;
}

std::vector<FModifierField> SpellModifiers(
	const FGameplayEffectSpec& Spec, EModifierUse Use, const UAbilitySystemComponent& Target, const FAttributeTap& Attributes)
{
	std::vector<FModifierField> Fields;
	for (int32 Index = 0; Index < Spec.Modifiers.Num() && Index < Spec.Def->Modifiers.Num(); ++Index)
	{
		const FGameplayModifierInfo& Modifier = Spec.Def->Modifiers[Index];
		if (Target.HasAttributeSetForAttribute(Modifier.Attribute))
		{
			FModifierField& Field = Fields.emplace_back();
			Field.Attribute = Attributes.NameOf(Modifier.Attribute);
			Field.Op = static_cast<EModifierOp>(Modifier.ModifierOp.GetValue());
			Field.Magnitude = Spec.Modifiers[Index].GetEvaluatedMagnitude();
			Field.Channel = static_cast<int>(Modifier.EvaluationChannelSettings.GetEvaluationChannel());
			Field.bQualifies = Qualifies(Modifier, Spec, Use);
		}
	}
	return Fields;
}

FEffectApplied SpellEffect(const FGameplayEffectSpec& Spec)
{
	const UGameplayEffect& Definition = *Spec.Def;
	FEffectApplied Event;
	Event.Effect = EffectName(Definition);
	Event.Policy = Definition.DurationPolicy == EGameplayEffectDurationType::Instant ? EEffectPolicy::Instant
		: Definition.DurationPolicy == EGameplayEffectDurationType::Infinite ? EEffectPolicy::Infinite
		: EEffectPolicy::Duration;
	if (Event.Policy == EEffectPolicy::Duration)
	{
		Event.Duration = Spec.GetDuration();
	}
	if (Event.Policy != EEffectPolicy::Instant && Spec.GetPeriod() > 0.0f)
	{
		Event.Period = Spec.GetPeriod();
	}
	Event.Stacks = Spec.GetStackCount();
	Event.bScalesWithStacks = ScalesWithStacks(Definition);
	Event.bHasExecutions = Definition.Executions.Num() > 0;
	FGameplayTagContainer Granted;
	Spec.GetAllGrantedTags(Granted);
	Event.Tags = TagNames(Granted);
	Event.Cues = TagNames(CuesOf(Definition));
	return Event;
}
}
