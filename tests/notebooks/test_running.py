import asyncio
import time

import zmq

from cardgames.notebooks.running import CellClient


def test_a_cells_end_is_heard_though_an_output_widget_writes_at_that_moment():
    async def reply_to_a_cell(kernel):
        client = CellClient(ip="127.0.0.1", shell_port=kernel.bind_to_random_port("tcp://127.0.0.1"))
        channel, session = client.shell_channel, client.session
        try:
            channel.send(session.msg("execute_request"))
            sender, _ = session.recv(kernel, mode=0)
            waiting = asyncio.create_task(channel.get_msg())
            await asyncio.sleep(0.05)
            session.send(kernel, "execute_reply", ident=sender)
            time.sleep(0.1)  # The reply arrives while the server is busy.
            channel.send(session.msg("comm_msg"))
            return await asyncio.wait_for(waiting, 10)
        finally:
            client.context.destroy(linger=0)

    with zmq.Context() as context, context.socket(zmq.ROUTER) as kernel:
        assert asyncio.run(reply_to_a_cell(kernel))["msg_type"] == "execute_reply"
