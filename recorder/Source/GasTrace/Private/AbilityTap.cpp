#include "AbilityTap.h"

#include "Abilities/GameplayAbility.h"
#include "EngineSpelling.h"

namespace GasTrace
{
void FAbilityTap::Bind(UAbilitySystemComponent& Component)
{
	Component.AbilityActivatedCallbacks.AddSP(this, &FAbilityTap::OnStep, EAbilityStep::Activated);
	Component.AbilityCommittedCallbacks.AddSP(this, &FAbilityTap::OnStep, EAbilityStep::Committed);
	Component.OnAbilityEnded.AddSP(this, &FAbilityTap::OnEnded);
	// An empty filter matches every event.
	EventBinding = Component.AddGameplayEventTagContainerDelegate(
		FGameplayTagContainer(), FGameplayEventTagMulticastDelegate::FDelegate::CreateSP(this, &FAbilityTap::OnGameplayEvent));
}

void FAbilityTap::Unbind(UAbilitySystemComponent& Component)
{
	Component.AbilityActivatedCallbacks.RemoveAll(this);
	Component.AbilityCommittedCallbacks.RemoveAll(this);
	Component.OnAbilityEnded.RemoveAll(this);
	Component.RemoveGameplayEventTagContainerDelegate(FGameplayTagContainer(), EventBinding);
}

void FAbilityTap::OnStep(UGameplayAbility* Ability, EAbilityStep Step)
{
	const FCaptureStream::FTimer Timer(Context.Stream);
	UAbilitySystemComponent* Component = Watched.Get();
	if (!Component || !Ability)
	{
		return;
	}
	FAbilityStepped Event;
	Event.Step = Step;
	Event.Actor = Context.Actors.IdOf(*Component);
	Event.Ability = ClassNameOf(Ability);

	// An ability without an instance keeps no activation, and asking it for one raises an ensure.
	const bool bInstanced = Ability->IsInstantiated();
	if (bInstanced || Step == EAbilityStep::Activated)
	{
		const FPredictionKey Key = bInstanced ? Ability->GetCurrentActivationInfo().GetActivationPredictionKey() : Component->ScopedPredictionKey;
		if (Step == EAbilityStep::Activated)
		{
			Context.Keys->Open(Key, *Component);
			// A local-only ability that an event triggers borrows the open window's key, and the engine binds nothing for it.
			if (Ability->GetNetExecutionPolicy() == EGameplayAbilityNetExecutionPolicy::LocalPredicted)
			{
				Context.Keys->Watch(Key, *Component);
			}
		}
		Event.Key = Context.Keys->Spell(Key, *Component);
		Event.Key.bInferred = !bInstanced;
	}
	if (bInstanced)
	{
		Event.Spec = SpecNumber(Ability->GetCurrentAbilitySpecHandle());
	}
	Context.Stream.Write(Event);
}

void FAbilityTap::OnEnded(const FAbilityEndedData& Ended)
{
	OnStep(Ended.AbilityThatEnded, Ended.bWasCancelled ? EAbilityStep::Cancelled : EAbilityStep::Ended);
}

void FAbilityTap::OnGameplayEvent(FGameplayTag Tag, const FGameplayEventData*)
{
	const FCaptureStream::FTimer Timer(Context.Stream);
	if (UAbilitySystemComponent* Component = Watched.Get())
	{
		Context.Stream.Write(FEventFired{Context.Actors.IdOf(*Component), TagName(Tag), Context.Keys->SpellWindow(*Component)});
	}
}
}
