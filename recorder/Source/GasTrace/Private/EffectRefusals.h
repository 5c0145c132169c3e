#pragma once

#include "CoreMinimal.h"
#include "Writer/RefusalClues.h"

class UAbilitySystemComponent;
struct FGameplayEffectSpec;
struct FGameplayTagContainer;

// Says what may stop an application. It never calls CanApply, which would roll the chance again and run the game's code.
// Every Spec here has a definition.
namespace GasTrace
{
/** New in 5.7, where it is on by default. */
inline constexpr const TCHAR* PredictiveStackingVariable = TEXT("AbilitySystem.AllowPredictiveStackingGEs");

/** A client that does not predict stacks leaves them to the server. That is no refusal, and must not look like one. */
bool ClientWouldSkip(const UAbilitySystemComponent& Target, const FGameplayEffectSpec& Spec);

FRefusalClues FindRefusalClues(const UAbilitySystemComponent& Target, const FGameplayEffectSpec& Spec, const FGameplayTagContainer& OwnedTags);
}
