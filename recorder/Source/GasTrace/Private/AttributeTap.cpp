#include "AttributeTap.h"

#include "EngineSpelling.h"
#include "UObject/UnrealType.h"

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

/** The first set that has the attribute, as the engine chooses it. */
const UAttributeSet* SetOf(const UAbilitySystemComponent& Component, const FGameplayAttribute& Attribute)
{
	for (const UAttributeSet* Set : Component.GetSpawnedAttributes())
	{
		if (Set && Set->IsA(Attribute.GetAttributeSetClass()))
		{
			return Set;
		}
	}
	return nullptr;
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
		const FProperty* Property = Attribute.GetUProperty();
		FTracked& Entry = Tracked.FindOrAdd(Attribute);
		Entry.Name = UniqueNameAmong(Attribute, All);
		Entry.DataProperty = FGameplayAttribute::IsGameplayAttributeDataProperty(Property) ? Property : nullptr;
		Entry.bReplicates = Property->HasAnyPropertyFlags(CPF_Net);
	}
	for (auto& Pair : Tracked)
	{
		// An attribute that has gone may have taken its class with it, so it is not asked for that.
		Pair.Value.Set = All.Contains(Pair.Key) ? SetOf(Component, Pair.Key) : nullptr;
	}
}

// Up to 5.4 the values in Change can be base values, so the set is read instead.
void FAttributeTap::OnChanged(const FOnAttributeChangeData& Change)
{
	const FCaptureStream::FTimer Timer(Context.Stream);
	if (UAbilitySystemComponent* Component = Watched.Get())
	{
		Reread(*Component, Change.Attribute, false);
	}
}

// The set may have been replaced since the last poll.
void FAttributeTap::Reread(UAbilitySystemComponent& Component, const FGameplayAttribute& Attribute, bool bEvenIfUnchanged)
{
	if (FTracked* Entry = Tracked.Find(Attribute))
	{
		Entry->Set = SetOf(Component, Attribute);
		Observe(Component, Attribute, *Entry, bEvenIfUnchanged);
	}
}

void FAttributeTap::Observe(UAbilitySystemComponent& Component, const FGameplayAttribute& Attribute, FTracked& Entry, bool bEvenIfUnchanged)
{
	const UAttributeSet* Set = Entry.Set.Get();
	if (!Set)
	{
		return;
	}
	// Not GetGameplayAttributeData, which would mark the property dirty for replication.
	const FGameplayAttributeData* Data = Entry.DataProperty ? Entry.DataProperty->ContainerPtrToValuePtr<FGameplayAttributeData>(Set) : nullptr;
	const std::optional<float> Base = Data ? std::optional<float>(Data->GetBaseValue()) : std::nullopt;
	const float Current = Data ? Data->GetCurrentValue() : Attribute.GetNumericValue(Set);
	const std::optional<EValueCause> Cause = Entry.Trail.Advance(Base, Current, Context.bClientIsReceiving);
	if (!Cause && !bEvenIfUnchanged)
	{
		return;
	}
	FAttributeSeen Event;
	Event.Actor = Context.Actors.IdOf(Component);
	Event.Attribute = Utf8(Entry.Name);
	Event.Base = Base;
	Event.Current = Current;
	Event.bReplicates = Entry.bReplicates;
	Event.Cause = Cause.value_or(EValueCause::Local);
	if (Component.ScopedPredictionKey.IsValidKey())
	{
		Event.Key = Context.Keys->SpellWindow(Component);
	}
	Context.Stream.Write(Event);
}
}
