#include "CaptureStream.h"

#include "CoreGlobals.h"
#include "HAL/FileManager.h"
#include "HAL/PlatformTime.h"
#include "Misc/DateTime.h"
#include "Misc/Paths.h"
#include "RecorderLog.h"
#include "Serialization/Archive.h"

#include <memory>

namespace GasTrace
{
TUniquePtr<FCaptureStream> FCaptureStream::Open(const FCaptureHeader& Header)
{
	const FString FileName = FDateTime::Now().ToString() + TEXT("-") + UTF8_TO_TCHAR(Header.Stream.c_str()) + TEXT(".jsonl");
	const FString FullPath = FPaths::ConvertRelativePathToFull(FPaths::ProjectSavedDir() / TEXT("GasTrace") / FileName);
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
	return MakeUnique<FCaptureStream>(Header, FullPath, std::move(Sink));
}

FCaptureStream::FCaptureStream(const FCaptureHeader& Header, const FString& InPath, FLineSink Sink)
	: Name(Header.Stream)
	, Path(InPath)
	, bServer(Header.bServer)
	, StartSeconds(FPlatformTime::Seconds())
	, Writer(Header, std::move(Sink))
{
}

FCaptureStream::~FCaptureStream()
{
	Stamp();
	Writer.Close();
	if (Writer.HasSinkFailed())
	{
		UE_LOG(LogGasTraceRecorder, Error, TEXT("Writing to %s failed. The capture stops early."), *Path);
	}
	else
	{
		UE_LOG(LogGasTraceRecorder, Display, TEXT("Closed %s, %lld events dropped"), *Path, static_cast<int64>(Writer.GetDroppedCount()));
	}
}

void FCaptureStream::Stamp()
{
	Writer.SetFrame(static_cast<std::int64_t>(GFrameCounter), FPlatformTime::Seconds() - StartSeconds);
}
}
