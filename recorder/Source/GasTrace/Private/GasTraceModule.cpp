#include "Engine/World.h"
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
		StartCommand = MakeUnique<FAutoConsoleCommand>(TEXT("GasTrace.Start"),
			TEXT("Records ability prediction in every networked world of this process, into Saved/GasTrace."),
			FConsoleCommandDelegate::CreateRaw(this, &FGasTraceModule::Start));
		StopCommand = MakeUnique<FAutoConsoleCommand>(TEXT("GasTrace.Stop"),
			TEXT("Stops recording ability prediction and closes the files."),
			FConsoleCommandDelegate::CreateRaw(this, &FGasTraceModule::Stop));
		if (FParse::Param(FCommandLine::Get(), TEXT("GasTrace")))
		{
			Start();
		}
	}

	virtual void ShutdownModule() override
	{
		Stop();
		StartCommand.Reset();
		StopCommand.Reset();
	}

	/** The engine's key table keeps delegates whose code is in this module, and they cannot be unbound. */
	virtual bool SupportsDynamicReloading() override { return false; }

private:
	void Start()
	{
		if (bOn)
		{
			return;
		}
		bOn = true;
		FWorldDelegates::OnWorldTickStart.AddRaw(this, &FGasTraceModule::OnTickStart);
		FWorldDelegates::OnWorldPreActorTick.AddRaw(this, &FGasTraceModule::OnSettled);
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
		FWorldDelegates::OnWorldTickEnd.RemoveAll(this);
		FWorldDelegates::OnWorldBeginTearDown.RemoveAll(this);
		FWorldDelegates::OnWorldCleanup.RemoveAll(this);
		Recordings.Empty();
	}

	void OnTickStart(UWorld* World, ELevelTick, float)
	{
		const TObjectKey<UWorld> Key(World);
		if (!World->IsGameWorld() || World->bIsTearingDown || !World->GetNetDriver() || World->GetNetMode() == NM_Standalone)
		{
			Recordings.Remove(Key);
			return;
		}
		if (!Recordings.Contains(Key))
		{
			Recordings.Add(Key, GasTrace::FWorldRecording::Open(*World, ++StreamCount));
		}
		if (GasTrace::FWorldRecording* Recording = Find(World))
		{
			Recording->BeginFrame(*World);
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
	TUniquePtr<FAutoConsoleCommand> StartCommand;
	TUniquePtr<FAutoConsoleCommand> StopCommand;
	int32 StreamCount = 0;
	bool bOn = false;
};

IMPLEMENT_MODULE(FGasTraceModule, GasTrace)
