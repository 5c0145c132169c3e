#pragma once

#include "CoreMinimal.h"
#include "Writer/CaptureWriter.h"

namespace GasTrace
{
/** One world's capture file, and the clock that stamps its events. */
class FCaptureStream
{
public:
	/** Null, with an error in the log, if the file cannot be made. */
	static TUniquePtr<FCaptureStream> Open(const FCaptureHeader& Header);

	FCaptureStream(const FCaptureHeader& Header, const FString& InPath, FLineSink Sink);
	~FCaptureStream();

	template <typename EventType>
	void Write(const EventType& Event)
	{
		Stamp();
		Writer.Write(Event);
	}

	void SetPlayer(const std::string& Player) { Writer.SetPlayer(Player); }
	void NoteLoss() { Writer.NoteLoss(1); }

	const std::string& GetName() const { return Name; }
	bool IsServer() const { return bServer; }

private:
	void Stamp();

	const std::string Name;
	const FString Path;
	const bool bServer;
	const double StartSeconds;
	FCaptureWriter Writer;
};
}
