#pragma once

#include "ActorRoster.h"
#include "CaptureStream.h"
#include "KeyTap.h"

namespace GasTrace
{
/** What the taps of one world share. It outlives them. */
struct FRecordingContext
{
	FRecordingContext(FCaptureStream& InStream, UNetDriver* Driver)
		: Stream(InStream)
		, Actors(InStream, Driver)
		, Keys(MakeShared<FKeyTap>(InStream, Actors))
	{
	}

	FCaptureStream& Stream;
	FActorRoster Actors;
	TSharedRef<FKeyTap> Keys;
	/** True during a client's frame, except while its actors tick. Queued bunches and late references are applied after them. */
	bool bClientIsReceiving = false;
};
}
