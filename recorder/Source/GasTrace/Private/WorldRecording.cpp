#include "WorldRecording.h"

#include "AbilityTap.h"
#include "AckRingTap.h"
#include "ActiveEffectTap.h"
#include "AttributeTap.h"
#include "CueListTap.h"
#include "EffectAttemptTap.h"
#include "Engine/World.h"
#include "GameFramework/Actor.h"
#include "GameFramework/PlayerController.h"
#include "MontageTap.h"
#include "OwningPlayer.h"
#include "StreamHeader.h"
#include "TagTap.h"
#include "UObject/UObjectHash.h"

namespace GasTrace
{
namespace
{
constexpr bool bEvenIfDestroyed = true;

bool IsLive(const UAbilitySystemComponent* Component)
{
	return IsValid(Component) && Component->IsRegistered();
}
}

TUniquePtr<FWorldRecording> FWorldRecording::Open(UWorld& World, int32 Serial, FPlaySessions& Sessions)
{
	TUniquePtr<FCaptureStream> Opened = FCaptureStream::Open(DescribeStream(World, Serial), Sessions);
	if (!Opened)
	{
		return nullptr;
	}
	return MakeUnique<FWorldRecording>(World, MoveTemp(Opened));
}

FWorldRecording::FWorldRecording(UWorld& World, TUniquePtr<FCaptureStream> InStream)
	: Stream(MoveTemp(InStream))
	, Context(*Stream, World.GetNetDriver())
	, CuePlays(Context, World)
	, Warnings(*Stream, World)
	, Rpcs(MakeShared<FRpcTap>(Context))
	, RecordedWorld(&World)
{
	SpawnBinding = World.AddOnActorSpawnedHandler(FOnActorSpawned::FDelegate::CreateRaw(this, &FWorldRecording::OnActorSpawned));
}

FWorldRecording::~FWorldRecording()
{
	if (UWorld* World = RecordedWorld.Get(bEvenIfDestroyed))
	{
		World->RemoveOnActorSpawnedHandler(SpawnBinding);
	}
	Rpcs->Unbind();
	for (const auto& Pair : Tapped)
	{
		Untap(Pair.Value);
	}
}

void FWorldRecording::BeginReceiving(UWorld& World)
{
	// What the game has changed since the last poll must not pass for something received. Input is handled between frames too.
	Poll(World);
	Context.bClientIsReceiving = !Stream->IsServer();
}

void FWorldRecording::Poll(UWorld& World)
{
	const FCaptureStream::FTimer Timer(*Stream);
	if (UNetDriver* Driver = World.GetNetDriver())
	{
		Rpcs->KeepBound(*Driver);
	}
	if (!Stream->IsServer())
	{
		Stream->SetPlayer(OwningPlayerOf(World.GetFirstPlayerController()));
	}
	Context.Actors.Poll();
	TapNewComponents(World);
	for (auto It = Tapped.CreateIterator(); It; ++It)
	{
		UAbilitySystemComponent* Component = It.Value().Component.Get();
		if (!IsLive(Component))
		{
			Untap(It.Value());
			It.RemoveCurrent();
			continue;
		}
		// Not at the spawn: a client learns the actor's GUID just after it.
		if (!It.Value().bDeclared)
		{
			Context.Actors.IdOf(*Component);
			It.Value().bDeclared = true;
		}
		for (const TSharedRef<FComponentTap>& Tap : It.Value().Taps)
		{
			Tap->Poll(*Component);
		}
	}
	Context.bClientIsReceiving = false;
}

// Possession and a client's first replication follow the spawn before any poll, and often apply effects or start abilities.
void FWorldRecording::OnActorSpawned(AActor* Actor)
{
	const FCaptureStream::FTimer Timer(*Stream);
	for (UActorComponent* Candidate : Actor->GetComponents())
	{
		UAbilitySystemComponent* Component = Cast<UAbilitySystemComponent>(Candidate);
		if (IsLive(Component))
		{
			TapIfNew(*Component);
		}
	}
}

// The engine does not announce components that come with a level or are added to an actor.
void FWorldRecording::TapNewComponents(const UWorld& World)
{
	TArray<UObject*> Objects;
	GetObjectsOfClass(UAbilitySystemComponent::StaticClass(), Objects);
	for (UObject* Object : Objects)
	{
		UAbilitySystemComponent* Component = Cast<UAbilitySystemComponent>(Object);
		if (IsLive(Component) && Component->GetWorld() == &World)
		{
			TapIfNew(*Component);
		}
	}
}

void FWorldRecording::TapIfNew(UAbilitySystemComponent& Component)
{
	FTapped& Entry = Tapped.FindOrAdd(TObjectKey<UAbilitySystemComponent>(&Component));
	if (Entry.Taps.Num() > 0)
	{
		return;
	}
	Entry.Component = &Component;

	// In the order of polling: attributes get their names before effects use them, and an ack follows its work.
	const TSharedRef<FAttributeTap> Attributes = MakeShared<FAttributeTap>(Context, Component);
	Entry.Taps.Add(Attributes);
	Entry.Taps.Add(MakeShared<FActiveEffectTap>(Context, Component, Attributes));
	Entry.Taps.Add(MakeShared<FEffectAttemptTap>(Context, Component, Attributes));
	Entry.Taps.Add(MakeShared<FTagTap>(Context, Component));
	Entry.Taps.Add(MakeShared<FCueListTap>(Context, Component));
	Entry.Taps.Add(MakeShared<FAbilityTap>(Context, Component));
	Entry.Taps.Add(MakeShared<FMontageTap>(Context, Component));
	Entry.Taps.Add(MakeShared<FAckRingTap>(Context, Component));
	for (const TSharedRef<FComponentTap>& Tap : Entry.Taps)
	{
		Tap->Bind(Component);
	}
}

void FWorldRecording::Untap(const FTapped& Entry)
{
	if (UAbilitySystemComponent* Component = Entry.Component.Get(bEvenIfDestroyed))
	{
		for (const TSharedRef<FComponentTap>& Tap : Entry.Taps)
		{
			Tap->Unbind(*Component);
		}
	}
}
}
