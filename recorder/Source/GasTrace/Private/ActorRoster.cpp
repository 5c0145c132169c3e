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

#if UE_WITH_IRIS
#include "Iris/ReplicationSystem/ObjectReplicationBridge.h"
#include "Iris/ReplicationSystem/ReplicationSystem.h"
#endif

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

/** Empty until the actor has replicated. This only looks up: assigning an id early would change what replicates. */
std::string NetIdOf(const AActor* Actor, const UNetDriver& Driver)
{
#if UE_WITH_IRIS
	if (const UReplicationSystem* Iris = Driver.GetReplicationSystem())
	{
		// The server sends this number to name the actor, so its clients have the same.
		const UObjectReplicationBridge* Bridge = Iris->GetReplicationBridgeAs<UObjectReplicationBridge>();
		const UE::Net::FNetRefHandle Handle = Bridge && Actor ? Bridge->GetReplicatedRefHandle(Actor) : UE::Net::FNetRefHandle();
		return Handle.IsValid() ? std::to_string(Handle.GetId()) : std::string();
	}
#endif
#if UE_VERSION_OLDER_THAN(5, 6, 0)
	const FNetGUIDCache* Cache = Driver.GuidCache.Get();
#else
	const FNetGUIDCache* Cache = Driver.GetNetGuidCache().Get();
#endif
	const FNetworkGUID Guid = Cache ? Cache->GetNetGUID(Actor) : FNetworkGUID();
	return Guid.IsValid() && !Guid.IsDefault() ? Utf8(Guid.ToString()) : std::string();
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
	const std::string NetId = LiveDriver ? NetIdOf(Component.GetOwner(), *LiveDriver) : std::string();
	if (NetId.empty())
	{
		return std::string();
	}
	// The name of a component that was made at run time can differ between machines.
	return SharedActorId(NetId, Component.IsNameStableForNetworking() ? Utf8(Component.GetName()) : ClassNameOf(&Component));
}

void FActorRoster::Declare(FEntry& Entry, const UAbilitySystemComponent& Component)
{
	FActorDeclared& Written = Entry.Written;
	const std::string SharedId = Entry.bProvisional ? SharedIdOf(Component) : std::string();
	const int32 Player = OwningPlayerIdOf(Component.GetOwner());
	const AActor* Avatar = AvatarOf(Component);
	const FName AvatarName = Avatar ? Avatar->GetFName() : FName();
	if (!Written.Actor.empty() && SharedId.empty() && Player == Entry.Player && AvatarName == Entry.Avatar && RoutingOf(Component) == Written.Mode)
	{
		return;
	}
	Written.Was.clear();
	if (!SharedId.empty())
	{
		RetireHolderOf(SharedId);
		Entry.bProvisional = false;
		Written.Was = std::exchange(Written.Actor, SharedId);
	}
	else if (Written.Actor.empty())
	{
		Written.Actor = ProvisionalActorId(Stream.GetName(), ++ProvisionalCount);
	}
	Entry.Player = Player;
	Entry.Avatar = AvatarName;
	Written.Name = NameOrEmpty(Component.GetOwner());
	Written.Owner = OwningPlayerOf(Component.GetOwner());
	Written.Mode = RoutingOf(Component);
	Written.Avatar = NameOrEmpty(Avatar);
	Stream.Write(Written);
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
