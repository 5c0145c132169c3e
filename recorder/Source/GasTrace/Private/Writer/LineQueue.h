#pragma once

#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <functional>
#include <mutex>
#include <string>
#include <string_view>
#include <thread>

namespace GasTrace
{
/** Stores whole lines, on the queue's thread. Returns false if it could not. */
using FLineSink = std::function<bool(std::string_view)>;

/** Carries lines from one producer to a sink on another thread. The producer never waits for the sink. */
class FLineQueue
{
public:
	explicit FLineQueue(FLineSink InSink);
	~FLineQueue();
	FLineQueue(const FLineQueue&) = delete;
	FLineQueue& operator=(const FLineQueue&) = delete;

	/** Takes all of Lines, or none if more than LimitBytes would then be waiting or the queue is closed. */
	bool TryPush(std::string_view Lines, std::size_t LimitBytes);

	/** Waits until the sink has had everything. */
	void Close();

	/** After a failure the sink gets nothing more, so that the file has no unmarked gap. */
	bool HasSinkFailed() const { return bSinkFailed; }

private:
	void Drain();

	FLineSink Sink;
	std::mutex Guard;
	std::condition_variable Wake;
	std::string Waiting;
	bool bClosed = false;
	std::atomic<bool> bSinkFailed{false};
	std::thread Worker; // Last: it starts at once and uses the members above.
};
}
