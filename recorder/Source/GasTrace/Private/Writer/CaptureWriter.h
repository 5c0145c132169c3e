#pragma once

#include "CaptureEvents.h"
#include "JsonText.h"
#include "LineQueue.h"
#include "StreamHealth.h"

namespace GasTrace
{
/** Writes one stream of a version 1 capture. Call it from one thread; the sink runs on another. */
class FCaptureWriter
{
public:
	static constexpr std::size_t DefaultBufferBytes = 8u << 20;

	/** Events that find BufferBytes already waiting for the sink are counted in a `dropped` event. */
	FCaptureWriter(FCaptureHeader InHeader, FLineSink Sink, std::size_t InBufferBytes = DefaultBufferBytes);
	~FCaptureWriter();

	/** Stamps the events that follow. The first time given for a frame stands for all of it. */
	void SetFrame(std::int64_t InFrame, double InSeconds);

	/** Repeats the header if Player is new. A client learns its player only after joining. */
	void SetPlayer(const std::string& Player);

	void Write(const FActorDeclared& Event);
	void Write(const FActorGone& Event);
	void Write(const FKeyOpened& Event);
	void Write(const FKeySent& Event);
	void Write(const FKeyAcked& Event);
	void Write(const FKeyResolved& Event);
	void Write(const FAbilityStepped& Event);
	void Write(const FTargetDataSeen& Event);
	void Write(const FEffectApplied& Event);
	void Write(const FEffectChanged& Event);
	void Write(const FEffectRemoved& Event);
	void Write(const FEffectBlocked& Event);
	void Write(const FAttributeSeen& Event);
	void Write(const FCueSent& Event);
	void Write(const FCuePlayed& Event);
	void Write(const FTagCounted& Event);
	void Write(const FEventFired& Event);
	void Write(const FMontageStepped& Event);
	void Write(const FWarningLogged& Event);

	/** Marks events that were lost before they reached the writer. */
	void NoteLoss(std::int64_t Count);

	/** Takes the families of silent hooks out of the header, writes `end` and waits for the sink. Later calls write nothing. */
	void Close();

	const FStreamHealth& GetHealth() const { return Health; }
	std::int64_t GetDroppedCount() const { return DroppedInAll; }
	bool HasSinkFailed() const { return Queue.HasSinkFailed(); }

private:
	/** How far past the buffer's size a line may go. Later lines cannot be read without the identities. */
	enum class EPriority { Ordinary, Identity, Framing };

	/** Starts an event's line, and counts it. */
	FJsonText Begin(std::string_view Kind);
	FJsonText Stamped(std::string_view Kind) const;
	void WriteHeader();
	void Push(const FJsonText& Line, EPriority Priority = EPriority::Ordinary);

	FCaptureHeader Header;
	std::size_t BufferBytes;
	std::optional<std::int64_t> Frame;
	double Seconds = 0.0;
	std::int64_t DroppedInGap = 0;
	std::int64_t DroppedInAll = 0;
	FStreamHealth Health;
	FLineQueue Queue;
};
}
