#pragma once

#include "Engine/NetDriver.h"
#include "RecordingContext.h"

namespace GasTrace
{
/** Shares the net driver's one hook for outgoing RPCs with whoever else uses it. */
class FRpcTap : public TSharedFromThis<FRpcTap>
{
public:
	explicit FRpcTap(FRecordingContext& InContext);

	/**
	 * Binds, or binds again if the hook was taken, as the NetEmulation.Drop commands do. Call it outside
	 * prediction windows: from 5.4 they replace the hook and put it back.
	 */
	void KeepBound(UNetDriver& InDriver);
	void Unbind();

private:
	FRecordingContext& Context;
	TWeakObjectPtr<UNetDriver> Driver;
	FOnSendRPC Displaced;
	FDelegateHandle Binding;
	/** Whoever took the hook may still call an earlier binding, which must then only pass the call on. */
	int32 BindCount = 0;
};
}
