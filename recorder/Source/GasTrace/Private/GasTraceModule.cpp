#include "DelayedCommands.h"
#include "Engine/World.h"
#include "EngineSpelling.h"
#include "HAL/IConsoleManager.h"
#include "Misc/CommandLine.h"
#include "Misc/EngineVersionComparison.h"
#include "Misc/Parse.h"
#include "Modules/ModuleManager.h"
#include "RecorderLog.h"
#include "UObject/ObjectKey.h"
#include "WorldRecording.h"

#if UE_VERSION_OLDER_THAN(5, 3, 0)
#error "GasTrace needs Unreal Engine 5.3 or later."
#endif
#if UE_BUILD_SHIPPING
#error "GasTrace.uplugin must keep this module out of Shipping, which lacks the engine's RPC and cue hooks."
#endif

DEFINE_LOG_CATEGORY(LogGasTraceRecorder);

/** Turns recording on and off, and keeps one recording for each networked game world. While off, it binds nothing. */
class FGasTraceModule final : public IModuleInterface
{
public:
	virtual void StartupModule() override
	{
		Delayed = MakeUnique<GasTrace::FDelayedCommands>();
		Commands.Add(MakeUnique<FAutoConsoleCommand>(TEXT("GasTrace.Start"),
			TEXT("[NAME] Records ability prediction in every networked world of this process, into Saved/GasTrace or its folder NAME."),
			FConsoleCommandWithArgsDelegate::CreateLambda([this](const TArray<FString>& Words) { Start(FString::Join(Words, TEXT(" "))); })));
		Commands.Add(MakeUnique<FAutoConsoleCommand>(TEXT("GasTrace.Stop"),
			TEXT("Stops recording ability prediction and closes the files."),
			FConsoleCommandDelegate::CreateRaw(this, &FGasTraceModule::Stop)));
		Commands.Add(MakeUnique<FAutoConsoleCommand>(TEXT("GasTrace.Status"),
			TEXT("Logs what each recording holds so far, what it has cost, and any hook that has stayed silent."),
			FConsoleCommandDelegate::CreateRaw(this, &FGasTraceModule::LogStatus)));
		Commands.Add(MakeUnique<FAutoConsoleCommand>(TEXT("GasTrace.After"),
			TEXT("SECONDS COMMAND Runs a console command that long after a client has joined, or from now if one has."),
			FConsoleCommandWithArgsDelegate::CreateRaw(Delayed.Get(), &GasTrace::FDelayedCommands::Add)));

		FString Name;
		if (FParse::Value(FCommandLine::Get(), TEXT("-GasTrace="), Name) || FParse::Param(FCommandLine::Get(), TEXT("GasTrace")))
		{
			Start(Name);
		}
	}

	virtual void ShutdownModule() override
	{
		Stop();
		Commands.Empty();
		Delayed.Reset();
	}

	/** The engine's key table keeps delegates whose code is in this module, and they cannot be unbound. */
	virtual bool SupportsDynamicReloading() override { return false; }

private:
	static void LogCheckCommand(const GasTrace::FPlaySession& Session)
	{
		UE_LOG(LogGasTraceRecorder, Display, TEXT("To check this play session, run: gastrace check \"%s\""), *GasTrace::FullPathOf(Session));
		if (!Session.bHasServer || !Session.bHasClient)
		{
			UE_LOG(LogGasTraceRecorder, Display, TEXT("This process recorded one side. Add the other side's folder to that command, unless they share one through -GasTrace=NAME."));
		}
	}

	void Start(const FString& Name)
	{
		if (bOn)
		{
			UE_LOG(LogGasTraceRecorder, Display, TEXT("Already on."));
			return;
		}
		bOn = true;
		Sessions.SetName(GasTrace::Utf8(Name.TrimQuotes()));
		FWorldDelegates::OnWorldTickStart.AddRaw(this, &FGasTraceModule::OnTickStart);
		FWorldDelegates::OnWorldPreActorTick.AddRaw(this, &FGasTraceModule::OnSettled);
		FWorldDelegates::OnWorldPostActorTick.AddRaw(this, &FGasTraceModule::OnActorsTicked);
		FWorldDelegates::OnWorldTickEnd.AddRaw(this, &FGasTraceModule::OnSettled);
		FWorldDelegates::OnWorldBeginTearDown.AddRaw(this, &FGasTraceModule::OnTearDown);
		FWorldDelegates::OnWorldCleanup.AddRaw(this, &FGasTraceModule::OnCleanup);
		UE_LOG(LogGasTraceRecorder, Display, TEXT("On. Client and server worlds are recorded; standalone worlds are not."));
	}

	void Stop()
	{
		bOn = false;
		FWorldDelegates::OnWorldTickStart.RemoveAll(this);
		FWorldDelegates::OnWorldPreActorTick.RemoveAll(this);
		FWorldDelegates::OnWorldPostActorTick.RemoveAll(this);
		FWorldDelegates::OnWorldTickEnd.RemoveAll(this);
		FWorldDelegates::OnWorldBeginTearDown.RemoveAll(this);
		FWorldDelegates::OnWorldCleanup.RemoveAll(this);
		Recordings.Empty();
	}

	void LogStatus()
	{
		if (Recordings.Num() == 0)
		{
			UE_LOG(LogGasTraceRecorder, Display, TEXT("%s"), bOn ? TEXT("On, and waiting for a client or server world.") : TEXT("Off. GasTrace.Start turns it on."));
		}
		for (const auto& Pair : Recordings)
		{
			if (Pair.Value)
			{
				Pair.Value->LogStatus();
			}
		}
	}

	void OnTickStart(UWorld* World, ELevelTick, float)
	{
		const TObjectKey<UWorld> Key(World);
		if (!World->IsGameWorld() || World->bIsTearingDown || !World->GetNetDriver() || World->GetNetMode() == NM_Standalone)
		{
			Recordings.Remove(Key);
			return;
		}
		// The transition map of seamless travel is no match.
		if (!Recordings.Contains(Key) && !World->IsInSeamlessTravel())
		{
			Recordings.Add(Key, GasTrace::FWorldRecording::Open(*World, ++StreamCount, Sessions));
		}
		if (GasTrace::FWorldRecording* Recording = Find(World))
		{
			Recording->BeginReceiving(*World);
		}
	}

	void OnActorsTicked(UWorld* World, ELevelTick, float)
	{
		GasTrace::FWorldRecording* Recording = Find(World);
		if (Recording && World->GetNetMode() == NM_Client)
		{
			Recording->BeginReceiving(*World);
		}
	}

	void OnSettled(UWorld* World, ELevelTick, float)
	{
		if (GasTrace::FWorldRecording* Recording = Find(World))
		{
			Recording->Poll(*World);
		}
	}

	void OnTearDown(UWorld* World) { Recordings.Remove(TObjectKey<UWorld>(World)); }
	void OnCleanup(UWorld* World, bool, bool) { OnTearDown(World); }

	GasTrace::FWorldRecording* Find(UWorld* World) const
	{
		const TUniquePtr<GasTrace::FWorldRecording>* Recording = Recordings.Find(TObjectKey<UWorld>(World));
		return Recording ? Recording->Get() : nullptr;
	}

	/** Null for a world whose file could not be made, so that it is tried only once. */
	TMap<TObjectKey<UWorld>, TUniquePtr<GasTrace::FWorldRecording>> Recordings;
	GasTrace::FPlaySessions Sessions{&FGasTraceModule::LogCheckCommand};
	TUniquePtr<GasTrace::FDelayedCommands> Delayed;
	TArray<TUniquePtr<FAutoConsoleCommand>> Commands;
	int32 StreamCount = 0;
	bool bOn = false;
};

IMPLEMENT_MODULE(FGasTraceModule, GasTrace)
