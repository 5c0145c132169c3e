#pragma once

#include "GameplayCueManager.h"
#include "RecordingContext.h"

namespace GasTrace
{
/** Writes `cue.played`. The engine's hook serves every world of the process, and carries no key or origin. */
class FCuePlayTap
{
public:
	FCuePlayTap(FRecordingContext& InContext, UWorld& InWorld);
	~FCuePlayTap();
	FCuePlayTap(const FCuePlayTap&) = delete;
	FCuePlayTap& operator=(const FCuePlayTap&) = delete;

private:
	void OnRouted(AActor* Target, FGameplayTag Cue, EGameplayCueEvent::Type Moment, const FGameplayCueParameters& Parameters, EGameplayCueExecutionOptions Options);
	void InferOrigin(FCuePlayed& Event, UAbilitySystemComponent& Target, UAbilitySystemComponent* Source);

	FRecordingContext& Context;
	TWeakObjectPtr<UWorld> World;
	TWeakObjectPtr<UGameplayCueManager> Router;
};
}
