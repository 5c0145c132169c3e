#pragma once

#include "Containers/Ticker.h"
#include "CoreMinimal.h"

namespace GasTrace
{
/** Runs console commands some time after a client has joined. The engine runs those of -ExecCmds before anyone has. */
class FDelayedCommands
{
public:
	FDelayedCommands() = default;
	~FDelayedCommands();
	FDelayedCommands(const FDelayedCommands&) = delete;
	FDelayedCommands& operator=(const FDelayedCommands&) = delete;

	/** Takes the seconds, then the words of the command. */
	void Add(const TArray<FString>& Arguments);

private:
	struct FWaiting
	{
		FString Command;
		double Delay = 0.0;
		/** Unset until a client has joined. */
		TOptional<double> DueAt;
	};

	bool Tick(float DeltaSeconds);

	TArray<FWaiting> Waiting;
	FTSTicker::FDelegateHandle Binding;
};
}
