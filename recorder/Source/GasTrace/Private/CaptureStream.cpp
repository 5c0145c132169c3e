#include "CaptureStream.h"

#include "CoreGlobals.h"
#include "EngineSpelling.h"
#include "HAL/FileManager.h"
#include "HAL/PlatformTime.h"
#include "Misc/DateTime.h"
#include "Misc/Paths.h"
#include "RecorderLog.h"
#include "Serialization/Archive.h"

namespace GasTrace
{
namespace
{
bool HoldsServerCapture(const FString& Folder)
{
	TArray<FString> Files;
	IFileManager::Get().FindFiles(Files, *(Folder / TEXT("*-server-*.jsonl")), true, false);
	return Files.Num() > 0;
}
}

FString FullPathOf(const FPlaySession& Session)
{
	const FString Root = FPaths::ConvertRelativePathToFull(FPaths::ProjectSavedDir() / TEXT("GasTrace"));
	return FPaths::ConvertRelativePathToFull(Root, FString(UTF8_TO_TCHAR(Session.Folder.c_str())));
}

FCaptureStream::FTimer::FTimer(FCaptureStream& InStream)
	: Stream(InStream)
	, StartCycles(FPlatformTime::Cycles64())
{
}

FCaptureStream::FTimer::~FTimer()
{
	Stream.SpentCycles += FPlatformTime::Cycles64() - StartCycles;
}

TUniquePtr<FCaptureStream> FCaptureStream::Open(const FCaptureHeader& Header, FPlaySessions& Sessions)
{
	const FString Time = FDateTime::Now().ToString();
	std::shared_ptr<const FPlaySession> Joined = Sessions.Join(Header.bServer, Header.Map, Utf8(Time));
	const FString Folder = FullPathOf(*Joined);
	if (Header.bServer && HoldsServerCapture(Folder))
	{
		UE_LOG(LogGasTraceRecorder, Warning, TEXT("%s holds an earlier match, and gastrace will not check the two together. Give each run a new name."), *Folder);
	}
	const FString FullPath = Folder / (Time + TEXT("-") + UTF8_TO_TCHAR(Header.Stream.c_str()) + TEXT(".jsonl"));
	const std::shared_ptr<FArchive> File(IFileManager::Get().CreateFileWriter(*FullPath, FILEWRITE_AllowRead));
	if (!File)
	{
		UE_LOG(LogGasTraceRecorder, Error, TEXT("Cannot create %s. This world is not recorded."), *FullPath);
		return nullptr;
	}
	UE_LOG(LogGasTraceRecorder, Display, TEXT("Recording to %s"), *FullPath);

	// Flushing each batch lets the analyzer follow the file, and leaves whole lines after a crash.
	FLineSink Sink = [File](std::string_view Lines)
	{
		File->Serialize(const_cast<char*>(Lines.data()), static_cast<int64>(Lines.size()));
		File->Flush();
		return !File->IsError();
	};
	return MakeUnique<FCaptureStream>(Header, std::move(Joined), FullPath, std::move(Sink));
}

FCaptureStream::FCaptureStream(const FCaptureHeader& Header, std::shared_ptr<const FPlaySession> InSession, const FString& InPath, FLineSink Sink)
	: Session(std::move(InSession))
	, Name(Header.Stream)
	, Path(InPath)
	, bServer(Header.bServer)
	, StartSeconds(FPlatformTime::Seconds())
	, StartFrame(GFrameCounter)
	, Writer(Header, std::move(Sink))
{
}

FCaptureStream::~FCaptureStream()
{
	Stamp();
	Writer.Close();
	LogStatus(TEXT("Closed"));
}

void FCaptureStream::LogStatus(const TCHAR* State) const
{
	const double SpentMilliseconds = FPlatformTime::ToMilliseconds64(SpentCycles);
	const double Frames = static_cast<double>(GFrameCounter - StartFrame + 1);
	UE_LOG(LogGasTraceRecorder, Display, TEXT("%s %s, %lld events dropped. Recording took %.1f ms of the game thread, %.3f ms a frame. %s"),
		State, *Path, static_cast<int64>(Writer.GetDroppedCount()), SpentMilliseconds, SpentMilliseconds / Frames,
		UTF8_TO_TCHAR(Writer.GetHealth().DescribeCounts().c_str()));
	for (const FSilentHook& Hook : Writer.GetHealth().FindSilentHooks())
	{
		UE_LOG(LogGasTraceRecorder, Warning, TEXT("%s: %s. A hook of the recorder may not be working, so do not trust this capture."),
			UTF8_TO_TCHAR(Name.c_str()), UTF8_TO_TCHAR(Hook.Symptom.c_str()));
	}
	if (Writer.HasSinkFailed())
	{
		UE_LOG(LogGasTraceRecorder, Error, TEXT("Writing to %s failed. The capture stops early."), *Path);
	}
}

void FCaptureStream::Stamp()
{
	Writer.SetFrame(static_cast<std::int64_t>(GFrameCounter), FPlatformTime::Seconds() - StartSeconds);
}
}
