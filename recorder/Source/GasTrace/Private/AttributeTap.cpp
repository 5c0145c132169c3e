#include "AttributeTap.h"

#include "EngineSpelling.h"

namespace GasTrace
{
namespace
{
FString UniqueNameAmong(const FGameplayAttribute& Attribute, const TArray<FGameplayAttribute>& All)
{
	for (const FGameplayAttribute& Other : All)
	{
		if (Other != Attribute && Other.GetName() == Attribute.GetName())
		{
			return Attribute.GetAttributeSetClass()->GetName() + TEXT(".") + Attribute.GetName();
		}
	}
	return Attribute.GetName();
}
}

void FAttributeTap::Unbind(UAbilitySystemComponent& Component)
{
	for (const auto& Pair : Tracked)
	{
		Component.GetGameplayAttributeValueChangeDelegate(Pair.Key).RemoveAll(this);
	}
}

void FAttributeTap::Poll(UAbilitySystemComponent& Component)
{
	if (KnownSets != Component.GetSpawnedAttributes())
	{
		KnownSets = Component.GetSpawnedAttributes();
		BindNewAttributes(Component);
	}
	// Direct writes, and replication without the engine's notify macro, fire no delegate.
	for (auto& Pair : Tracked)
	{
		Observe(Component, Pair.Key, Pair.Value, false);
	}
}

std::string FAttributeTap::NameOf(const FGameplayAttribute& Attribute) const
{
	const FTracked* Entry = Tracked.Find(Attribute);
	return Utf8(Entry ? Entry->Name : Attribute.GetName());
}

void FAttributeTap::Restate(UAbilitySystemComponent& Component, const FGameplayAttribute& Attribute)
{
	if (FTracked* Entry = Tracked.Find(Attribute))
	{
		Observe(Component, Attribute, *Entry, true);
	}
}

void FAttributeTap::BindNewAttributes(UAbilitySystemComponent& Component)
{
	TArray<FGameplayAttribute> All;
	Component.GetAllAttributes(All);
	for (const FGameplayAttribute& Attribute : All)
	{
		if (!Tracked.Contains(Attribute))
		{
			Component.GetGameplayAttributeValueChangeDelegate(Attribute).AddSP(this, &FAttributeTap::OnChanged);
		}
		Tracked.FindOrAdd(Attribute).Name = UniqueNameAmong(Attribute, All);
	}
}

// Up to 5.4 the values in Change can be base values, so the component is asked instead.
void FAttributeTap::OnChanged(const FOnAttributeChangeData& Change)
{
	UAbilitySystemComponent* Component = Watched.Get();
	FTracked* Entry = Tracked.Find(Change.Attribute);
	if (Component && Entry)
	{
		Observe(*Component, Change.Attribute, *Entry, false);
	}
}

void FAttributeTap::Observe(UAbilitySystemComponent& Component, const FGameplayAttribute& Attribute, FTracked& Entry, bool bEvenIfUnchanged)
{
	// Reading the base from a set that has been removed raises an ensure.
	if (!Component.HasAttributeSetForAttribute(Attribute))
	{
		return;
	}
	FAttributeSeen Event;
	Event.Current = Component.GetNumericAttribute(Attribute);
	if (FGameplayAttribute::IsGameplayAttributeDataProperty(Attribute.GetUProperty()))
	{
		Event.Base = Component.GetNumericAttributeBase(Attribute);
	}
	const std::optional<EValueCause> Cause = Entry.Trail.Advance(Event.Base, Event.Current, Context.bClientIsReceiving);
	if (!Cause && !bEvenIfUnchanged)
	{
		return;
	}
	Event.Actor = Context.Actors.IdOf(Component);
	Event.Attribute = Utf8(Entry.Name);
	Event.Cause = Cause.value_or(EValueCause::Local);
	if (Component.ScopedPredictionKey.IsValidKey())
	{
		Event.Key = Context.Keys->SpellWindow(Component);
	}
	Context.Stream.Write(Event);
}
}
