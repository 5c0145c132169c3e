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
	/** True from the start of a client's frame until its actors tick. */
	bool bClientIsReceiving = false;
};
}
