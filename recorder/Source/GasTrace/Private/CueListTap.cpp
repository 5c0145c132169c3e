#include "CueListTap.h"

#include "EngineSpelling.h"
#include "GameplayCueInterface.h"
#include "UObject/UnrealType.h"

namespace GasTrace
{
namespace
{
const FStructProperty* FindList(const TCHAR* Name)
{
	const FStructProperty* Property = CastField<FStructProperty>(UAbilitySystemComponent::StaticClass()->FindPropertyByName(Name));
	return Property && Property->Struct == FActiveGameplayCueContainer::StaticStruct() ? Property : nullptr;
}

const FStructProperty* OrdinaryList()
{
	static const FStructProperty* const Property = FindList(TEXT("ActiveGameplayCues"));
	return Property;
}

const FStructProperty* MinimalList()
{
	static const FStructProperty* const Property = FindList(TEXT("MinimalReplicationGameplayCues"));
	return Property;
}
}

bool FCueListTap::CanReadLists()
{
	return OrdinaryList() && MinimalList();
}

void FCueListTap::Poll(UAbilitySystemComponent& Component)
{
	if (Context.Stream.IsServer() && CanReadLists())
	{
		PollList(Component, *OrdinaryList()->ContainerPtrToValuePtr<FActiveGameplayCueContainer>(&Component), OrdinaryCues);
		PollList(Component, *MinimalList()->ContainerPtrToValuePtr<FActiveGameplayCueContainer>(&Component), MinimalCues);
	}
}

void FCueListTap::PollList(UAbilitySystemComponent& Component, const FActiveGameplayCueContainer& List, TMap<int32, FGameplayTag>& Listed)
{
	for (auto It = Listed.CreateIterator(); It; ++It)
	{
		const int32 Id = It.Key();
		if (!List.GameplayCues.ContainsByPredicate([Id](const FActiveGameplayCue& Cue) { return Cue.ReplicationID == Id; }))
		{
			Context.Stream.Write(FCueSent{Context.Actors.IdOf(Component), TagName(It.Value()), ECueMoment::Removed, FKeyField(), true});
			It.RemoveCurrent();
		}
	}
	for (const FActiveGameplayCue& Cue : List.GameplayCues)
	{
		if (!Listed.Contains(Cue.ReplicationID))
		{
			Listed.Add(Cue.ReplicationID, Cue.GameplayCueTag);
			const FKeyField Key = Context.Keys->Spell(Cue.PredictionKey, Component);
			Context.Stream.Write(FCueSent{Context.Actors.IdOf(Component), TagName(Cue.GameplayCueTag), ECueMoment::WhileActive, Key, true});
		}
	}
}
}
