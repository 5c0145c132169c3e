#include "ActorRoster.h"

#include "AbilitySystemComponent.h"
#include "AbilitySystemGlobals.h"
#include "Engine/NetDriver.h"
#include "Engine/PackageMapClient.h"
#include "EngineSpelling.h"
#include "GameFramework/Actor.h"
#include "Misc/EngineVersionComparison.h"
#include "OwningPlayer.h"
#include "Writer/ActorIds.h"

namespace GasTrace
{
namespace
{
/** The actor that cues are played on. */
const AActor* AvatarOf(const UAbilitySystemComponent& Component)
{
	return Component.AbilityActorInfo.IsValid() ? Component.AbilityActorInfo->AvatarActor.Get() : nullptr;
}

EEffectRouting RoutingOf(const UAbilitySystemComponent& Component)
{
	return Component.ReplicationMode == EGameplayEffectReplicationMode::Minimal ? EEffectRouting::Minimal
		: Component.ReplicationMode == EGameplayEffectReplicationMode::Mixed ? EEffectRouting::Mixed
		: EEffectRouting::Full;
}

std::string NameOrEmpty(const AActor* Actor)
{
	return Actor ? Utf8(Actor->GetName()) : std::string();
}
}

FActorRoster::FActorRoster(FCaptureStream& InStream, UNetDriver* InDriver)
	: Stream(InStream)
	, Driver(InDriver)
{
}

std::string FActorRoster::IdOf(UAbilitySystemComponent& Component)
{
	TUniquePtr<FEntry>& Slot = Entries.FindOrAdd(TObjectKey<UAbilitySystemComponent>(&Component));
	if (!Slot)
	{
		Slot = MakeUnique<FEntry>();
		Slot->Component = &Component;
	}
	FEntry& Entry = *Slot;
	if (Entry.bProvisional)
	{
		Declare(Entry, Component);
	}
	return Entry.Written.Actor;
}

UAbilitySystemComponent* FActorRoster::ComponentOf(const AActor* Actor) const
{
	if (!Actor)
	{
		return nullptr;
	}
	if (UAbilitySystemComponent* Own = UAbilitySystemGlobals::GetAbilitySystemComponentFromActor(Actor))
	{
		return Own;
	}
	for (const auto& Pair : Entries)
	{
		UAbilitySystemComponent* Component = Pair.Value->Component.Get();
		if (Component && AvatarOf(*Component) == Actor)
		{
			return Component;
		}
	}
	return nullptr;
}

void FActorRoster::Poll()
{
	for (auto It = Entries.CreateIterator(); It; ++It)
	{
		FEntry& Entry = *It.Value();
		const UAbilitySystemComponent* Component = Entry.Component.Get();
		if (Component && Component->IsRegistered())
		{
			Declare(Entry, *Component);
			continue;
		}
		if (!Entry.Written.Actor.empty())
		{
			Stream.Write(FActorGone{Entry.Written.Actor});
		}
		It.RemoveCurrent();
	}
}

std::string FActorRoster::SharedIdOf(const UAbilitySystemComponent& Component) const
{
	const UNetDriver* LiveDriver = Driver.Get();
	if (!LiveDriver || LiveDriver->IsUsingIrisReplication())
	{
		return std::string();
	}
#if UE_VERSION_OLDER_THAN(5, 6, 0)
	const FNetGUIDCache* Cache = LiveDriver->GuidCache.Get();
#else
	const FNetGUIDCache* Cache = LiveDriver->GetNetGuidCache().Get();
#endif
	// GetNetGUID only looks up. Assigning a GUID early would change what replicates.
	const FNetworkGUID Guid = Cache ? Cache->GetNetGUID(Component.GetOwner()) : FNetworkGUID();
	if (!Guid.IsValid() || Guid.IsDefault())
	{
		return std::string();
	}
	// The name of a component that was made at run time can differ between machines.
	return SharedActorId(Utf8(Guid.ToString()), Component.IsNameStableForNetworking() ? Utf8(Component.GetName()) : ClassNameOf(&Component));
}

void FActorRoster::Declare(FEntry& Entry, const UAbilitySystemComponent& Component)
{
	const FActorDeclared& Before = Entry.Written;
	FActorDeclared Now;
	Now.Actor = Before.Actor;
	const std::string SharedId = Entry.bProvisional ? SharedIdOf(Component) : std::string();
	if (!SharedId.empty())
	{
		RetireHolderOf(SharedId);
		Entry.bProvisional = false;
		Now.Was = Before.Actor;
		Now.Actor = SharedId;
	}
	else if (Now.Actor.empty())
	{
		Now.Actor = ProvisionalActorId(Stream.GetName(), ++ProvisionalCount);
	}
	Now.Name = NameOrEmpty(Component.GetOwner());
	Now.Owner = OwningPlayerOf(Component.GetOwner());
	Now.Mode = RoutingOf(Component);
	Now.Avatar = NameOrEmpty(AvatarOf(Component));
	if (Now.Actor != Before.Actor || Now.Owner != Before.Owner || Now.Mode != Before.Mode || Now.Avatar != Before.Avatar)
	{
		Stream.Write(Now);
		Entry.Written = Now;
	}
}

/** An actor that becomes relevant again keeps its GUID, and can arrive before a poll has seen its old copy go. */
void FActorRoster::RetireHolderOf(const std::string& Id)
{
	for (auto& Pair : Entries)
	{
		if (Pair.Value->Written.Actor == Id && !Pair.Value->Component.IsValid())
		{
			Stream.Write(FActorGone{Id});
			Pair.Value->Written.Actor.clear();
		}
	}
}
}
