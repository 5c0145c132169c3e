#include "CaptureWriter.h"

#include <algorithm>
#include <cstdint>

// The stream's framing: header, clock, overflow and end. CaptureWriterEvents.cpp spells the events.
namespace GasTrace
{
FCaptureWriter::FCaptureWriter(FCaptureHeader InHeader, FLineSink Sink, std::size_t InBufferBytes)
	: Header(std::move(InHeader))
	, BufferBytes(InBufferBytes)
	, Health(Header.bServer)
	, Queue(std::move(Sink))
{
	WriteHeader();
}

FCaptureWriter::~FCaptureWriter()
{
	Close();
}

void FCaptureWriter::SetFrame(std::int64_t InFrame, double InSeconds)
{
	if (Frame != InFrame)
	{
		Frame = InFrame;
		Seconds = InSeconds;
	}
}

void FCaptureWriter::SetPlayer(const std::string& Player)
{
	if (!Player.empty() && Player != Header.Player)
	{
		Header.Player = Player;
		WriteHeader();
	}
}

void FCaptureWriter::NoteLoss(std::int64_t Count)
{
	DroppedInGap += Count;
	DroppedInAll += Count;
}

void FCaptureWriter::Close()
{
	std::vector<std::string>& Claimed = Header.Records;
	const std::size_t ClaimedBefore = Claimed.size();
	for (const FSilentHook& Hook : Health.FindSilentHooks())
	{
		for (const std::string& Family : Hook.Families)
		{
			Claimed.erase(std::remove(Claimed.begin(), Claimed.end(), Family), Claimed.end());
		}
	}
	if (Claimed.size() != ClaimedBefore)
	{
		WriteHeader();
	}
	Push(Stamped("end"), EPriority::Framing);
	Queue.Close();
}

FJsonText FCaptureWriter::Begin(std::string_view Kind)
{
	Health.Count(Kind);
	return Stamped(Kind);
}

FJsonText FCaptureWriter::Stamped(std::string_view Kind) const
{
	FJsonText Line;
	Line.Seconds("t", Seconds).Integer("frame", Frame.value_or(0)).String("ev", Kind);
	return Line;
}

void FCaptureWriter::WriteHeader()
{
	FJsonText Line;
	Line.String("ev", "header").String("format", "gastrace").Integer("version", 1);
	Line.String("stream", Header.Stream).String("side", Header.bServer ? "server" : "client");
	if (Header.bListen)
	{
		Line.Boolean("listen", true);
	}
	if (!Header.Player.empty())
	{
		Line.String("player", Header.Player);
	}
	Line.String("engine", Header.EngineVersion);
	if (!Header.Map.empty())
	{
		Line.String("map", Header.Map);
	}
	if (!Header.StartUtc.empty())
	{
		Line.String("start", Header.StartUtc);
	}
	Line.Strings("records", Header.Records);
	if (!Header.ConsoleVariables.empty())
	{
		FJsonText Variables;
		for (const std::pair<std::string, int>& Variable : Header.ConsoleVariables)
		{
			Variables.Integer(Variable.first, Variable.second);
		}
		Line.Object("cvars", Variables);
	}
	Push(Line, EPriority::Framing);
}

void FCaptureWriter::Push(const FJsonText& Line, EPriority Priority)
{
	// The mark and the line after it go in together, so no line ever follows an unmarked gap.
	std::string Lines;
	if (DroppedInGap > 0)
	{
		Lines = Stamped("dropped").Integer("count", DroppedInGap).ToString() + '\n';
	}
	Lines += Line.ToString();
	Lines += '\n';

	const std::size_t Limit = Priority == EPriority::Ordinary ? BufferBytes
		: Priority == EPriority::Identity ? BufferBytes + BufferBytes / 4
		: SIZE_MAX;
	if (Queue.TryPush(Lines, Limit))
	{
		DroppedInGap = 0;
	}
	else if (Priority != EPriority::Framing)
	{
		NoteLoss(1);
	}
}
}
