#include "LineQueue.h"

#include <chrono>
#include <utility>

namespace GasTrace
{
FLineQueue::FLineQueue(FLineSink InSink)
	: Sink(std::move(InSink))
	, Worker([this] { Drain(); })
{
}

FLineQueue::~FLineQueue()
{
	Close();
}

bool FLineQueue::TryPush(std::string_view Lines, std::size_t LimitBytes)
{
	const std::lock_guard<std::mutex> Lock(Guard);
	if (bClosed || Waiting.size() + Lines.size() > LimitBytes)
	{
		return false;
	}
	Waiting += Lines;
	return true;
}

void FLineQueue::Close()
{
	{
		const std::lock_guard<std::mutex> Lock(Guard);
		bClosed = true;
	}
	Wake.notify_one();
	if (Worker.joinable())
	{
		Worker.join();
	}
}

void FLineQueue::Drain()
{
	std::string Batch;
	for (bool bLastBatch = false; !bLastBatch;)
	{
		{
			// Polling spares the producer a system call for each line.
			std::unique_lock<std::mutex> Lock(Guard);
			bLastBatch = Wake.wait_for(Lock, std::chrono::milliseconds(20), [this] { return bClosed; });
			Batch.swap(Waiting);
		}
		if (!Batch.empty() && !bSinkFailed && !Sink(Batch))
		{
			bSinkFailed = true;
		}
		Batch.clear();
	}
}
}
