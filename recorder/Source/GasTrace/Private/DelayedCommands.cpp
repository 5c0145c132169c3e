#include "DelayedCommands.h"

#include "Engine/Engine.h"
#include "Engine/World.h"
#include "GameFramework/PlayerController.h"
#include "HAL/PlatformTime.h"
#include "RecorderLog.h"

namespace GasTrace
{
namespace
{
/** The process's first client world, or else its first game world. */
UWorld* FindWorld()
{
	UWorld* Found = nullptr;
	for (const FWorldContext& Context : GEngine->GetWorldContexts())
	{
		UWorld* World = Context.World();
		if (World && World->IsGameWorld() && (!Found || (World->GetNetMode() == NM_Client && Found->GetNetMode() != NM_Client)))
		{
			Found = World;
		}
	}
	return Found;
}

bool HasClientJoined(const UWorld& World)
{
	// A client has a connection to the server only once it has been given its controller.
	for (auto It = World.GetPlayerControllerIterator(); It; ++It)
	{
		const APlayerController* Controller = It->Get();
		if (Controller && Controller->NetConnection)
		{
			return true;
		}
	}
	return false;
}

void Run(const FString& Command)
{
	UE_LOG(LogGasTraceRecorder, Display, TEXT("Running %s"), *Command);
	UWorld* World = FindWorld();
	// A player's console also reaches the cheat manager and the game's exec functions.
	if (APlayerController* Controller = World ? GEngine->GetFirstLocalPlayerController(World) : nullptr)
	{
		Controller->ConsoleCommand(Command);
	}
	else if (!GEngine->Exec(World, *Command))
	{
		UE_LOG(LogGasTraceRecorder, Warning, TEXT("The engine does not know the command %s"), *Command);
	}
}
}

FDelayedCommands::~FDelayedCommands()
{
	FTSTicker::RemoveTicker(Binding);
}

void FDelayedCommands::Add(const TArray<FString>& Arguments)
{
	if (Arguments.Num() < 2 || !Arguments[0].IsNumeric())
	{
		UE_LOG(LogGasTraceRecorder, Error, TEXT("GasTrace.After takes seconds and a command, as in: GasTrace.After 5 AbilitySystem.DenyClientActivations 1"));
		return;
	}
	Waiting.Add(FWaiting{FString::Join(MakeArrayView(Arguments).RightChop(1), TEXT(" ")), FCString::Atod(*Arguments[0]), {}});
	if (!Binding.IsValid())
	{
		Binding = FTSTicker::GetCoreTicker().AddTicker(FTickerDelegate::CreateRaw(this, &FDelayedCommands::Tick));
	}
}

bool FDelayedCommands::Tick(float)
{
	const UWorld* World = GEngine && Waiting.Num() > 0 ? FindWorld() : nullptr;
	const bool bJoined = World && HasClientJoined(*World);
	const double Now = FPlatformTime::Seconds();
	// A command may add another, so none runs until the list has been walked.
	TArray<FString> Due;
	for (auto It = Waiting.CreateIterator(); It; ++It)
	{
		if (bJoined && !It->DueAt.IsSet())
		{
			It->DueAt = Now + It->Delay;
		}
		if (It->DueAt.IsSet() && It->DueAt.GetValue() <= Now)
		{
			Due.Add(It->Command);
			It.RemoveCurrent();
		}
	}
	for (const FString& Command : Due)
	{
		Run(Command);
	}
	return true;
}
}
