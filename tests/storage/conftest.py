import pytest

from storage.store import Store


@pytest.fixture
async def open_store():
    stores = []

    async def opened(url):
        stores.append(Store(url))
        stores[-1].keep_tasks()
        await stores[-1].open()
        return stores[-1]

    yield opened
    for store in stores:
        await store.close()


@pytest.fixture
async def store(open_store, either_url):
    return await open_store(either_url)
