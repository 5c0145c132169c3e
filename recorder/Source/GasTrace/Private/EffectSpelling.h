#pragma once

#include "AttributeTap.h"

struct FGameplayEffectSpec;
class UGameplayEffect;

// Reads effect specs, and runs none of the game's code to do so.
namespace GasTrace
{
/** How the modifiers take effect, which decides the tags that their requirements are tested against. */
enum class EModifierUse { Aggregated, Executed };

std::string EffectName(const UGameplayEffect& Definition);
FGameplayTagContainer CuesOf(const UGameplayEffect& Definition);

/** Leaves out, as the engine does, modifiers of attributes that Target lacks. */
std::vector<FModifierField> SpellModifiers(
	const FGameplayEffectSpec& Spec, EModifierUse Use, const UAbilitySystemComponent& Target, const FAttributeTap& Attributes);

/** Fills in everything that the spec alone decides. Spec has a definition. */
FEffectApplied SpellEffect(const FGameplayEffectSpec& Spec);
}
