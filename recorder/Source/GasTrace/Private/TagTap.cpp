#include "TagTap.h"

#include "EngineSpelling.h"

namespace GasTrace
{
void FTagTap::Bind(UAbilitySystemComponent& Component)
{
	Component.RegisterGenericGameplayTagEvent().AddSP(this, &FTagTap::OnTagChanged);
	FGameplayTagContainer Owned;
	Component.GetOwnedGameplayTags(Owned);
	for (const FGameplayTag& Tag : Owned.GetGameplayTagParents())
	{
		WrittenCounts.Add(Tag, 0);
	}
}

void FTagTap::Unbind(UAbilitySystemComponent& Component)
{
	Component.RegisterGenericGameplayTagEvent().RemoveAll(this);
}

void FTagTap::Poll(UAbilitySystemComponent& Component)
{
	for (auto It = WrittenCounts.CreateIterator(); It; ++It)
	{
		Observe(Component, It.Key(), It.Value());
		if (It.Value() == 0)
		{
			It.RemoveCurrent();
		}
	}
}

// The count in the callback can be out of date: the engine defers some of these calls.
void FTagTap::OnTagChanged(const FGameplayTag Tag, int32)
{
	const FCaptureStream::FTimer Timer(Context.Stream);
	if (UAbilitySystemComponent* Component = Watched.Get())
	{
		Observe(*Component, Tag, WrittenCounts.FindOrAdd(Tag));
	}
}

void FTagTap::Observe(UAbilitySystemComponent& Component, const FGameplayTag& Tag, int32& Written)
{
	const int32 Count = Component.GetTagCount(Tag);
	if (Count != Written)
	{
		Written = Count;
		Context.Stream.Write(FTagCounted{Context.Actors.IdOf(Component), TagName(Tag), Count});
	}
}
}
