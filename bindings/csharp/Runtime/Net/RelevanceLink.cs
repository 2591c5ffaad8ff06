using System;

namespace Retick.Interop
{
    /// <summary>Takes a host's questions on what matters to a client.</summary>
    internal sealed class RelevanceLink
    {
        private static readonly IntPtr AskPointer = Callback.Pointer((RelevanceCallback)Ask);

        private readonly Func<World, IntPtr, SeatSet, Id, bool, bool> rule;
        private readonly WorldLoan loan = new WorldLoan();

        public RelevanceLink(Func<World, IntPtr, SeatSet, Id, bool, bool> rule)
        {
            this.rule = rule;
        }

        public void Attach(ref Interest interest, Handle owner)
        {
            interest.IsRelevant = AskPointer;
            interest.User = owner.UserPointer(this);
        }

        [MonoPInvokeCallback(typeof(RelevanceCallback))]
        private static byte Ask(
            IntPtr world, IntPtr state, ulong viewer, ulong body, byte byDefault, IntPtr user)
        {
            try
            {
                RelevanceLink link = Callback.Target<RelevanceLink>(user);
                using (link.loan.Begin(world))
                {
                    return Flag.Byte(link.rule(
                        link.loan.World, state, new SeatSet(viewer), new Id(body), byDefault != 0));
                }
            }
            catch (Exception exception)
            {
                // A rule may be there to hide something, so one that fails shows nothing.
                Callback.Defer(exception);
                return 0;
            }
        }
    }
}
