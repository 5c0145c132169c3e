#pragma once

#include "CaptureStream.h"
#include "Misc/OutputDevice.h"

class UWorld;

namespace GasTrace
{
/** Writes `engine.warning` for each warning or error that the ability system logs while the world is the engine's current one. */
class FWarningTap final : public FOutputDevice
{
public:
	FWarningTap(FCaptureStream& InStream, const UWorld& InWorld);
	virtual ~FWarningTap() override;
	FWarningTap(const FWarningTap&) = delete;
	FWarningTap& operator=(const FWarningTap&) = delete;

	using FOutputDevice::Serialize;
	virtual void Serialize(const TCHAR* Text, ELogVerbosity::Type Verbosity, const FName& Category) override;

	/** These make the log call it at once, on the thread that logs. Otherwise a line could come frames later. */
	virtual bool CanBeUsedOnAnyThread() const override { return true; }
	virtual bool CanBeUsedOnMultipleThreads() const override { return true; }

private:
	FCaptureStream& Stream;
	/** Only compared. */
	const UWorld* const World;
};
}
