#include "RpcTap.h"

#include "RpcEvents.h"

namespace GasTrace
{
FRpcTap::FRpcTap(FRecordingContext& InContext)
	: Context(InContext)
{
}

void FRpcTap::KeepBound(UNetDriver& InDriver)
{
	if (Binding.IsValid())
	{
		if (InDriver.SendRPCDel.GetHandle() == Binding)
		{
			return;
		}
		Unbind();
		Context.Stream.NoteLoss();
	}
	Driver = &InDriver;
	Displaced = InDriver.SendRPCDel;
	const TWeakPtr<FRpcTap> WeakTap = AsShared();
	InDriver.SendRPCDel.BindLambda(
		[WeakTap, Next = Displaced, Count = ++BindCount](
			AActor* Actor, UFunction* Function, void* Parameters, FOutParmRec* OutParameters, FFrame* Stack, UObject* SubObject, bool& bBlock)
		{
			Next.ExecuteIfBound(Actor, Function, Parameters, OutParameters, Stack, SubObject, bBlock);
			const TSharedPtr<FRpcTap> Tap = WeakTap.Pin();
			if (Tap.IsValid() && Tap->BindCount == Count && Function && Parameters)
			{
				WriteRpcEvents(Tap->Context, Actor, SubObject, *Function, Parameters);
			}
		});
	Binding = InDriver.SendRPCDel.GetHandle();
}

void FRpcTap::Unbind()
{
	UNetDriver* LiveDriver = Driver.Get();
	if (LiveDriver && LiveDriver->SendRPCDel.GetHandle() == Binding)
	{
		LiveDriver->SendRPCDel = Displaced;
	}
	Binding.Reset();
}
}
