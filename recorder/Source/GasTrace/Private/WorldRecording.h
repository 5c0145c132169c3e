#pragma once

#include "ComponentTap.h"
#include "CuePlayTap.h"
#include "RpcTap.h"

namespace GasTrace
{
/** Finds a world's ability system components and keeps taps on them. Destroying it unbinds them all. */
class FWorldRecording
{
public:
	/** World has a net driver. Null if the file cannot be made. */
	static TUniquePtr<FWorldRecording> Open(UWorld& World, int32 Serial);

	FWorldRecording(UWorld& World, TUniquePtr<FCaptureStream> InStream);
	~FWorldRecording();

	/** Before the world receives from the network. */
	void BeginFrame(UWorld& World);

	/** After it has received, and again at the end of the frame. */
	void Poll(UWorld& World);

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
	TSharedRef<FRpcTap> Rpcs;
	TMap<TObjectKey<UAbilitySystemComponent>, FTapped> Tapped;
	TWeakObjectPtr<UWorld> RecordedWorld;
	FDelegateHandle SpawnBinding;
};
}
