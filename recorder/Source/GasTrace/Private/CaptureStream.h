#pragma once

#include "CoreMinimal.h"
#include "Writer/CaptureWriter.h"
#include "Writer/PlaySessions.h"

namespace GasTrace
{
FString FullPathOf(const FPlaySession& Session);

/** One world's capture file, and the clock that stamps its events. */
class FCaptureStream
{
public:
	/** Adds its lifetime to the time spent recording. Each poll and each callback of the engine makes one. */
	class FTimer
	{
	public:
		explicit FTimer(FCaptureStream& InStream);
		~FTimer();
		FTimer(const FTimer&) = delete;
		FTimer& operator=(const FTimer&) = delete;

	private:
		FCaptureStream& Stream;
		const uint64 StartCycles;
	};

	/** Null, with an error in the log, if the file cannot be made. */
	static TUniquePtr<FCaptureStream> Open(const FCaptureHeader& Header, FPlaySessions& Sessions);

	FCaptureStream(const FCaptureHeader& Header, std::shared_ptr<const FPlaySession> InSession, const FString& InPath, FLineSink Sink);
	~FCaptureStream();

	template <typename EventType>
	void Write(const EventType& Event)
	{
		Stamp();
		Writer.Write(Event);
	}

	void SetPlayer(const std::string& Player) { Writer.SetPlayer(Player); }
	void NoteLoss() { Writer.NoteLoss(1); }

	/** Logs the events by kind and the time that they took, and warns of each silent hook. State starts the line. */
	void LogStatus(const TCHAR* State) const;

	const std::string& GetName() const { return Name; }
	bool IsServer() const { return bServer; }

private:
	void Stamp();

	const std::shared_ptr<const FPlaySession> Session;
	const std::string Name;
	const FString Path;
	const bool bServer;
	const double StartSeconds;
	const uint64 StartFrame;
	uint64 SpentCycles = 0;
	FCaptureWriter Writer;
};
}
