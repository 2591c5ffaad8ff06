using System;

namespace Retick.Interop
{
    /// <summary>Takes a client's calls for inputs, geometry and its rules of prediction.</summary>
    internal sealed class ClientLink
    {
        private static readonly IntPtr ReadInputPointer =
            Callback.Pointer((InputCallback)ReadInput);
        private static readonly IntPtr IsClosePointer = Callback.Pointer((IsCloseCallback)IsClose);
        private static readonly IntPtr PredictsPointer =
            Callback.Pointer((PredictsCallback)Predicts);
        private static readonly IntPtr FindBakedPointer =
            Callback.Pointer((FindBakedCallback)FindBaked);

        private Action<IntPtr, long, int> writeInput;
        private Func<Id, BodyState, BodyState, bool> isClose;
        private Func<Id, BodyProperties, bool> predicts;
        private Func<ContentName, Baked> findBaked;

        public static ClientDef Define(
            ClientOptions options, Action<IntPtr, long, int> writeInput, Handle owner)
        {
            ClientDef def = options.Def;
            def.World.Tasks = WorkerPool.TasksOf(options.Pool);
            def.ReadInput = writeInput == null ? IntPtr.Zero : ReadInputPointer;
            def.IsClose = options.IsClose == null ? IntPtr.Zero : IsClosePointer;
            def.Predicts = options.Predicts == null ? IntPtr.Zero : PredictsPointer;
            def.FindBaked = options.FindBaked == null ? IntPtr.Zero : FindBakedPointer;
            def.User = owner.UserPointer(new ClientLink
            {
                writeInput = writeInput,
                isClose = options.IsClose,
                predicts = options.Predicts,
                findBaked = options.FindBaked,
            });
            return def;
        }

        [MonoPInvokeCallback(typeof(InputCallback))]
        private static void ReadInput(IntPtr input, long frame, int seat, IntPtr user)
        {
            try
            {
                Callback.Target<ClientLink>(user)?.writeInput(input, frame, seat);
            }
            catch (Exception exception)
            {
                Callback.Defer(exception);
            }
        }

        [MonoPInvokeCallback(typeof(IsCloseCallback))]
        private static byte IsClose(ulong body, IntPtr predicted, IntPtr confirmed, IntPtr user)
        {
            try
            {
                return Flag.Byte(Callback.Target<ClientLink>(user).isClose(
                    new Id(body), Bytes.At<BodyState>(predicted), Bytes.At<BodyState>(confirmed)));
            }
            catch (Exception exception)
            {
                Callback.Defer(exception);
                return 0;
            }
        }

        [MonoPInvokeCallback(typeof(PredictsCallback))]
        private static byte Predicts(ulong body, IntPtr properties, IntPtr user)
        {
            try
            {
                return Flag.Byte(Callback.Target<ClientLink>(user).predicts(
                    new Id(body), Bytes.At<BodyProperties>(properties)));
            }
            catch (Exception exception)
            {
                Callback.Defer(exception);
                return 1;
            }
        }

        [MonoPInvokeCallback(typeof(FindBakedCallback))]
        private static IntPtr FindBaked(ContentName name, IntPtr user)
        {
            try
            {
                using (Baked found = Callback.Target<ClientLink>(user)?.findBaked(name))
                {
                    IntPtr baked = found?.Handle.Pointer ?? IntPtr.Zero;
                    Native.rtk_baked_retain(baked);
                    return baked;
                }
            }
            catch (Exception exception)
            {
                Callback.Defer(exception);
                return IntPtr.Zero;
            }
        }
    }
}
