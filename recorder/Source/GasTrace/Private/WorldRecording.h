#pragma once

#include "ComponentTap.h"
#include "CuePlayTap.h"
#include "RpcTap.h"
#include "WarningTap.h"

namespace GasTrace
{
/** Finds a world's ability system components and keeps taps on them. Destroying it unbinds them all. */
class FWorldRecording
{
public:
	/** World has a net driver. Null if the file cannot be made. */
	static TUniquePtr<FWorldRecording> Open(UWorld& World, int32 Serial, FPlaySessions& Sessions);

	FWorldRecording(UWorld& World, TUniquePtr<FCaptureStream> InStream);
	~FWorldRecording();

	/** Before the world receives from the network: at the start of the frame, and on a client after its actors have ticked. */
	void BeginReceiving(UWorld& World);

	/** After it has received: before its actors tick, and at the end of the frame. */
	void Poll(UWorld& World);

	void LogStatus() const { Stream->LogStatus(TEXT("Recording to")); }

private:
	struct FTapped
	{
		TWeakObjectPtr<UAbilitySystemComponent> Component;
		TArray<TSharedRef<FComponentTap>> Taps;
		bool bDeclared = false;
	};

	void OnActorSpawned(AActor* Actor);
	void TapNewComponents(const UWorld& World);
	void TapIfNew(UAbilitySystemComponent& Component);
	static void Untap(const FTapped& Entry);

	TUniquePtr<FCaptureStream> Stream;
	FRecordingContext Context;
	FCuePlayTap CuePlays;
	FWarningTap Warnings;
	TSharedRef<FRpcTap> Rpcs;
	TMap<TObjectKey<UAbilitySystemComponent>, FTapped> Tapped;
	TWeakObjectPtr<UWorld> RecordedWorld;
	FDelegateHandle SpawnBinding;
};
}
