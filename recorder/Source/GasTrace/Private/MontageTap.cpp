#include "MontageTap.h"

#include "Abilities/GameplayAbility.h"
#include "Animation/AnimInstance.h"
#include "Animation/AnimMontage.h"
#include "EngineSpelling.h"

namespace GasTrace
{
namespace
{
/** Empty for a bot, and on a client for another player: only an owner's montages can be predicted. */
TConstArrayView<FAnimMontageInstance*> MontagesOf(const UAbilitySystemComponent& Component)
{
	const FGameplayAbilityActorInfo* Info = Component.AbilityActorInfo.Get();
	const UAnimInstance* Animation = Info && Info->PlayerController.IsValid() ? Info->GetAnimInstance() : nullptr;
	return Animation ? TConstArrayView<FAnimMontageInstance*>(Animation->MontageInstances) : TConstArrayView<FAnimMontageInstance*>();
}
}

// Stops come first, so that a montage which restarts is left playing.
void FMontageTap::Poll(UAbilitySystemComponent& Component)
{
	const TConstArrayView<FAnimMontageInstance*> Playing = MontagesOf(Component);
	for (auto It = Seen.CreateIterator(); It; ++It)
	{
		const int32 Id = It->InstanceId;
		const FAnimMontageInstance* const* Found = Playing.FindByPredicate(
			[Id](const FAnimMontageInstance* Instance) { return Instance && Instance->GetInstanceID() == Id; });
		if (!Found || !(*Found)->IsActive())
		{
			Stop(Component, *It);
		}
		if (!Found)
		{
			It.RemoveCurrent();
		}
	}
	for (const FAnimMontageInstance* Instance : Playing)
	{
		if (!Instance || !Instance->Montage || Seen.ContainsByPredicate([Instance](const FSeen& Entry) { return Entry.InstanceId == Instance->GetInstanceID(); }))
		{
			continue;
		}
		FSeen& Entry = Seen.Add_GetRef(FSeen{Instance->GetInstanceID(), Instance->Montage->GetFName(), false});
		Context.Stream.Write(FMontageStepped{Context.Actors.IdOf(Component), Utf8(Entry.Montage.ToString()), true, KeyOf(Component, *Instance->Montage)});
		if (!Instance->IsActive())
		{
			Stop(Component, Entry);
		}
	}
}

void FMontageTap::Stop(UAbilitySystemComponent& Component, FSeen& Entry)
{
	if (!std::exchange(Entry.bStopped, true))
	{
		Context.Stream.Write(FMontageStepped{Context.Actors.IdOf(Component), Utf8(Entry.Montage.ToString()), false, FKeyField()});
	}
}

FKeyField FMontageTap::KeyOf(UAbilitySystemComponent& Component, const UAnimMontage& Montage) const
{
	// An ability without an instance keeps no activation, and asking it for one raises an ensure.
	const UGameplayAbility* Ability = Component.GetCurrentMontage() == &Montage ? Component.GetAnimatingAbility() : nullptr;
	if (!Ability || !Ability->IsInstantiated())
	{
		return FKeyField();
	}
	return Context.Keys->Spell(Ability->GetCurrentActivationInfo().GetActivationPredictionKey(), Component);
}
}
